package org.kithdb.internal.cypher.bind;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.kithdb.internal.cypher.ast.BinaryOp;
import org.kithdb.internal.cypher.ast.Expr;
import org.kithdb.internal.cypher.ast.ValueType;
import org.kithdb.internal.cypher.ast.Variable;

/** Turns a pattern's labels and properties into conditions. */
final class PatternConditions {
  private final Context context;
  private final List<Expr> conditions = new ArrayList<>();

  PatternConditions(Context context) {
    this.context = context;
  }

  /** Refuses a parameter in place of a map, whose keys no plan could know. */
  static void requireMap(@Nullable Expr properties, String keyword, Context context) {
    if (properties instanceof Expr.Parameter(String name)) {
      throw context.error(
          "InvalidParameterUse",
          properties,
          "%s cannot take all its properties from a parameter. Name each one, as in {id: $%s.id}."
              .formatted(keyword, name));
    }
  }

  void add(Expr condition) {
    conditions.add(condition);
  }

  void addLabels(Variable node, List<String> labels, Object place) {
    if (!labels.isEmpty()) {
      add(context.made(new Expr.HasLabels(node, context.labels(labels)), ValueType.BOOLEAN, place));
    }
  }

  /** Adds a test of a node or an edge, or of each edge of a chain. */
  void addTest(Variable owner, Function<Variable, Expr> test, Object place) {
    if (owner.holdsId()) {
      add(context.made(test.apply(owner), ValueType.BOOLEAN, place));
      return;
    }
    Variable each = context.value("", ValueType.EDGE, place);
    Expr passes = context.made(test.apply(each), ValueType.BOOLEAN, place);
    add(
        context.made(
            new Expr.Comprehension(Expr.Comprehension.Kind.ALL, each, owner, passes, null),
            ValueType.BOOLEAN,
            place));
  }

  /** Adds a bound map's entries, as properties. */
  void addProperties(Variable owner, @Nullable Expr properties) {
    if (!(properties instanceof Expr.MapOf map)) {
      return;
    }
    for (int i = 0; i < map.keys().size(); i++) {
      String key = map.keys().get(i);
      Expr value = map.values().get(i);
      addTest(
          owner,
          each ->
              new Expr.Binary(
                  BinaryOp.EQUAL,
                  context.made(new Expr.Lookup(each, key), ValueType.ANY, map),
                  value),
          map);
    }
  }

  List<Expr> all() {
    return List.copyOf(conditions);
  }
}
