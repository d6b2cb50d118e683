package org.kithdb.internal.algorithm;

import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.kithdb.ReadTx;
import org.kithdb.error.KithException;
import org.kithdb.error.SchemaException;
import org.kithdb.internal.catalog.Ids;
import org.kithdb.internal.catalog.SharedEdges;
import org.kithdb.internal.catalog.StoredProperty;
import org.kithdb.internal.catalog.StoredRelation;
import org.kithdb.internal.catalog.StoredTable;
import org.kithdb.internal.graph.GraphReader;
import org.kithdb.internal.value.Values;
import org.kithdb.schema.Property;

/** Reads a property of edges as their cost. */
public final class Weights {
  private Weights() {}

  /**
   * Selects the edges of these types or, if none is named, of the types that have the property.
   * Checks every weight, because a negative one that a search never meets can make it wrong.
   */
  public static Selection along(ReadTx given, @Nullable List<String> types, String weight) {
    GraphReader tx = GraphReader.of(given);
    EdgeTypes candidates = EdgeTypes.of(tx, types);
    Set<String> weighted = typesWith(tx, candidates, weight);
    if (weighted.isEmpty() && candidates.find(tx, (_, _) -> true) != Ids.NULL) {
      throw Selection.unknown("edge property", weight, propertyNames(tx, candidates));
    }
    boolean areNamed = types != null && !types.isEmpty();
    Selection graph = Selection.along(tx, areNamed ? types : List.copyOf(weighted));
    long bad = graph.edges.find(tx, (view, edge) -> !isCost(of(view, edge, weight)));
    if (bad == Ids.NULL) {
      return graph;
    }
    if (!weighted.contains(tx.type(bad))) {
      throw new SchemaException(
          "%s has no property %s to weigh it by. Choose other edges or another weight."
              .formatted(tx.type(bad), weight));
    }
    throw refusal(tx, bad, weight);
  }

  /** An edge's weight, which must be a finite number, zero or more. */
  static double require(ReadTx view, long edge, String weight) {
    GraphReader tx = GraphReader.of(view);
    double value = of(tx, edge, weight);
    if (!isCost(value)) {
      throw refusal(tx, edge, weight);
    }
    return value;
  }

  private static KithException refusal(GraphReader tx, long bad, String weight) {
    Selection graph = Selection.along(tx, null);
    Object value = tx.property(bad, weight);
    return new KithException(
        "The %s edge from %s to %s has %s. A weight must be a finite number, zero or more."
            .formatted(
                tx.type(bad),
                graph.describe(graph.number(tx.source(bad))),
                graph.describe(graph.number(tx.target(bad))),
                value == null ? "no " + weight : weight + " = " + Values.quote(value)));
  }

  /** An edge's weight, or NaN if it has no number. */
  static double of(GraphReader tx, long edge, String weight) {
    return tx.property(edge, weight) instanceof Number number ? number.doubleValue() : Double.NaN;
  }

  /** The types of which some edge has a value. */
  private static Set<String> typesWith(GraphReader tx, EdgeTypes edges, String weight) {
    var types = new TreeSet<String>();
    Set<StoredRelation> relations = Set.copyOf(edges.relations());
    for (StoredProperty property : tx.schema().propertiesNamed(weight)) {
      StoredTable table = property.table();
      IntStream rows =
          IntStream.range(0, tx.rowLimit(table)).filter(row -> !tx.isNull(property, row));
      if (table instanceof SharedEdges && edges.hasShared()) {
        rows.mapToLong(row -> tx.idOf(table, row))
            .filter(edge -> edges.takes(tx, edge))
            .forEach(edge -> types.add(tx.type(edge)));
      } else if (table instanceof StoredRelation own
          && relations.contains(own)
          && rows.findAny().isPresent()) {
        types.add(own.type());
      }
    }
    return types;
  }

  private static Stream<String> propertyNames(GraphReader tx, EdgeTypes edges) {
    SharedEdges shared = edges.hasShared() ? tx.schema().sharedEdges() : null;
    return Stream.<StoredTable>concat(edges.relations().stream(), Stream.ofNullable(shared))
        .flatMap(table -> table.properties().stream())
        .map(Property::name);
  }

  private static boolean isCost(double weight) {
    return weight >= 0 && Double.isFinite(weight);
  }
}
