package org.kithdb.internal.cypher.bind;

import java.util.ArrayList;
import java.util.List;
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

  /** Adds a bound map's entries, as properties of a node, an edge or each edge of a chain. */
  void addProperties(Variable owner, @Nullable Expr properties) {
    if (!(properties instanceof Expr.MapOf map)) {
      return;
    }
    for (int i = 0; i < map.keys().size(); i++) {
      Variable each = owner.holdsId() ? owner : context.value("", ValueType.EDGE, map);
      Expr property = context.made(new Expr.Lookup(each, map.keys().get(i)), ValueType.ANY, map);
      Expr equal =
          context.made(
              new Expr.Binary(BinaryOp.EQUAL, property, map.values().get(i)),
              ValueType.BOOLEAN,
              map);
      add(
          owner.holdsId()
              ? equal
              : context.made(
                  new Expr.Comprehension(Expr.Comprehension.Kind.ALL, each, owner, equal, null),
                  ValueType.BOOLEAN,
                  map));
    }
  }

  List<Expr> all() {
    return List.copyOf(conditions);
  }
}
