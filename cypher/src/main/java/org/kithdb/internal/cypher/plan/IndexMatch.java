package org.kithdb.internal.cypher.plan;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.kithdb.internal.cypher.ast.BinaryOp;
import org.kithdb.internal.cypher.ast.Expr;
import org.kithdb.internal.cypher.ast.UnaryOp;
import org.kithdb.internal.cypher.ast.Variable;
import org.kithdb.internal.index.ValueIndex;

/**
 * The part of an index that the conditions on a node or an edge select.
 *
 * @param conditions those that it goes by. With none, it serves only for its order, and leaves out
 *     what lacks the first property
 */
record IndexMatch(IndexQuery query, List<Condition> conditions) {
  /** Null if the index neither narrows nor orders the entity's rows. */
  static @Nullable IndexMatch of(
      ValueIndex index, Variable entity, PartialPlan from, MatchGraph graph) {
    List<Condition> ready =
        from.pending().stream().filter(it -> from.hasAllBut(graph.waitsFor(it), entity)).toList();
    var search = new Search(entity, ready);
    List<String> keys = index.scope().properties();
    List<Comparison> leading = new ArrayList<>();
    boolean hasChoices = false;
    for (String key : keys) {
      Comparison test = search.comparison(key, it -> it.operator() == BinaryOp.EQUAL);
      if (test == null && !hasChoices) {
        test = search.comparison(key, it -> it.operator() == BinaryOp.IN);
        hasChoices = test != null;
      }
      if (test == null) {
        break;
      }
      leading.add(test);
    }
    if (leading.size() == keys.size()) {
      return new IndexMatch(new IndexQuery(index, leading, null, null, null, null), search.used);
    }
    String next = keys.get(leading.size());
    Expr prefix = search.prefix(next);
    Comparison min = prefix != null ? null : search.comparison(next, Comparison::isLowerBound);
    Comparison max = prefix != null ? null : search.comparison(next, Comparison::isUpperBound);
    if (search.used.isEmpty()) {
      search.notNull(next);
    }
    TopKCutoff cutoff = hasChoices ? null : search.cutoff(next);
    return search.used.isEmpty() && cutoff == null
        ? null
        : new IndexMatch(new IndexQuery(index, leading, min, max, prefix, cutoff), search.used);
  }

  /** Looks among some conditions for those on a property, and notes the ones that it finds. */
  private static final class Search {
    final List<Condition> used = new ArrayList<>();
    private final Variable entity;
    private final List<Condition> conditions;

    Search(Variable entity, List<Condition> conditions) {
      this.entity = entity;
      this.conditions = conditions;
    }

    @Nullable Comparison comparison(String key, Predicate<Comparison> isWanted) {
      for (Condition condition : conditions) {
        Comparison test = Comparison.of(condition, entity);
        if (test != null && test.key().equals(key) && isWanted.test(test)) {
          used.add(condition);
          return test;
        }
      }
      return null;
    }

    @Nullable Expr prefix(String key) {
      for (Condition condition : conditions) {
        if (condition
                instanceof Condition.Test(Expr.Binary(BinaryOp operator, Expr left, Expr right))
            && operator == BinaryOp.STARTS_WITH
            && left.equals(new Expr.Lookup(entity, key))
            && !right.reads().contains(entity)
            && !right.hasRandom()) {
          used.add(condition);
          return right;
        }
      }
      return null;
    }

    void notNull(String key) {
      var test =
          new Condition.Test(new Expr.Unary(UnaryOp.IS_NOT_NULL, new Expr.Lookup(entity, key)));
      if (conditions.contains(test)) {
        used.add(test);
      }
    }

    @Nullable TopKCutoff cutoff(String key) {
      for (Condition condition : conditions) {
        if (condition instanceof Condition.Within(TopKCutoff top) && top.key().equals(key)) {
          return top;
        }
      }
      return null;
    }
  }
}
