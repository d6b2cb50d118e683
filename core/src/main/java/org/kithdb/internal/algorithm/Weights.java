package org.kithdb.internal.algorithm;

import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;
import org.kithdb.ReadTx;
import org.kithdb.error.KithException;
import org.kithdb.error.SchemaException;
import org.kithdb.internal.value.Values;
import org.kithdb.schema.NodeTable;
import org.kithdb.schema.Property;
import org.kithdb.schema.Relation;

/** Reads a property of edges as their cost. */
public final class Weights {
  private Weights() {}

  /**
   * Selects the edges of these types or, if none is named, of the types that have the property.
   * Checks every weight, because a negative one that a search never meets can make it wrong.
   */
  public static Selection along(ReadTx tx, @Nullable List<String> types, String weight) {
    List<Relation> candidates = Selection.relations(tx.schema(), types);
    List<String> weighted =
        candidates.stream()
            .filter(relation -> relation.findProperty(weight).isPresent())
            .map(Relation::type)
            .toList();
    if (weighted.isEmpty()) {
      throw Selection.unknown(
          "edge property",
          weight,
          candidates.stream().flatMap(r -> r.properties().stream()).map(Property::name));
    }
    Selection graph = Selection.along(tx, types == null || types.isEmpty() ? weighted : types);
    graph.relations.forEach(relation -> check(graph, relation, weight));
    return graph;
  }

  /** An edge's weight, or NaN if it has no number. */
  static double of(ReadTx tx, Property weight, int edge) {
    if (tx.isNull(weight, edge)) {
      return Double.NaN;
    }
    return switch (weight.type()) {
      case INT -> tx.getInt(weight, edge);
      case LONG -> (double) tx.getLong(weight, edge);
      case DOUBLE -> tx.getDouble(weight, edge);
      default -> tx.get(weight, edge) instanceof Number number ? number.doubleValue() : Double.NaN;
    };
  }

  private static void check(Selection graph, Relation relation, String name) {
    ReadTx tx = graph.tx;
    if (relation.findProperty(name).isEmpty()) {
      throw new SchemaException(
          "%s has no property %s to weigh it by. Choose other edges or another weight."
              .formatted(relation.name(), name));
    }
    Property weight = relation.property(name);
    int rows = tx.rowLimit(relation);
    var firstBad = new AtomicInteger(rows);
    tx.scan(
        rows,
        view ->
            (from, to) -> {
              for (int edge = from; edge < to; edge++) {
                if (view.exists(relation, edge) && !isCost(of(view, weight, edge))) {
                  firstBad.accumulateAndGet(edge, Math::min);
                  return;
                }
              }
            });
    int edge = firstBad.get();
    if (edge < rows) {
      Object value = tx.get(weight, edge);
      throw new KithException(
          "The %s edge from %s to %s has %s. A weight must be a finite number, zero or more."
              .formatted(
                  relation.type(),
                  describe(graph, relation.source(), tx.source(relation, edge)),
                  describe(graph, relation.target(), tx.target(relation, edge)),
                  value == null ? "no " + name : name + " = " + Values.quote(value)));
    }
  }

  private static boolean isCost(double weight) {
    return weight >= 0 && Double.isFinite(weight);
  }

  private static String describe(Selection graph, NodeTable table, int row) {
    int node = graph.part(table).first() + row;
    return table.name() + " " + Objects.toString(graph.key(node), "with id " + graph.id(node));
  }
}
