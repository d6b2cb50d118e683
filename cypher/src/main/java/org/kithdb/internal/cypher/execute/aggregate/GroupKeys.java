package org.kithdb.internal.cypher.execute.aggregate;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.kithdb.internal.cypher.ast.Expr;
import org.kithdb.internal.cypher.ast.Variable;
import org.kithdb.internal.cypher.vector.BatchCompiler;
import org.kithdb.internal.cypher.vector.Columns;
import org.kithdb.internal.cypher.vector.VectorExpression;

/**
 * What tells a row's group, compiled. A key that identifies a node is replaced by that node, and a
 * node makes all other keys that are read from it needless, so those are read only for the groups
 * that are given out.
 *
 * @param ids the columns of the nodes and edges, ascending
 * @param values the other keys
 * @param determinant the column of the one node that all values are read from, if its rows repeat
 *     enough that a node's group is worth remembering; or else -1
 * @param columns the batch's, of which it passes on what the keys are computed from
 */
record GroupKeys(
    List<Integer> ids, List<VectorExpression> values, int determinant, Columns columns) {
  static GroupKeys of(List<Variable> keys, double rows, Columns columns, BatchCompiler compiler) {
    Set<Variable> entities = new LinkedHashSet<>();
    for (Variable key : keys) {
      if (key.holdsId() && columns.of(key) >= 0) {
        entities.add(key);
      } else if (columns.definition(key) instanceof Expr.Lookup(Variable node, String name)
          && columns.of(node) >= 0
          && compiler.identifies(node, name)) {
        entities.add(node);
      }
    }
    List<Variable> others =
        keys.stream().filter(key -> !entities.containsAll(columns.stored(List.of(key)))).toList();
    Set<Variable> owners = columns.stored(others);
    Variable owner = entities.isEmpty() && owners.size() == 1 ? owners.iterator().next() : null;
    boolean repeats = owner != null && owner.holdsId() && rows > 2 * compiler.distinct(owner);
    return new GroupKeys(
        entities.stream().map(columns::of).sorted().toList(),
        others.stream()
            .map(key -> VectorExpression.ofKey(numbered(key, columns), columns, compiler))
            .toList(),
        owner != null && repeats ? columns.of(owner) : -1,
        columns.keepingOnly(keys));
  }

  /** A choice among texts tells the same groups apart as one among numbers, which is unboxed. */
  private static Expr numbered(Variable key, Columns columns) {
    if (!(columns.definition(key) instanceof Expr.Case choice)) {
      return key;
    }
    Expr otherwise = choice.otherwise();
    List<Expr> results = new ArrayList<>(choice.thens());
    results.addAll(Expr.present(otherwise));
    if (!results.stream().allMatch(it -> it instanceof Expr.Literal(String _))) {
      return key;
    }
    UnaryOperator<Expr> number = text -> new Expr.Literal((long) results.indexOf(text));
    return new Expr.Case(
        choice.subject(),
        choice.whens(),
        choice.thens().stream().map(number).toList(),
        otherwise == null ? null : number.apply(otherwise));
  }

  int count() {
    return ids.size() + values.size();
  }
}
