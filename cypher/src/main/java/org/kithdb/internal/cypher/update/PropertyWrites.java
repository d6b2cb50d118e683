package org.kithdb.internal.cypher.update;

import static java.util.Objects.requireNonNull;
import static org.kithdb.internal.store.Version.LATEST;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.kithdb.error.SchemaException;
import org.kithdb.internal.catalog.Ids;
import org.kithdb.internal.catalog.StoredProperty;
import org.kithdb.internal.catalog.StoredTable;
import org.kithdb.internal.cypher.graph.EdgeRef;
import org.kithdb.internal.cypher.graph.Graph;
import org.kithdb.internal.cypher.graph.NodeRef;
import org.kithdb.internal.cypher.graph.PathRef;
import org.kithdb.internal.cypher.runtime.Frame;
import org.kithdb.internal.graph.GraphWriter;

/** Sets properties, with Cypher's checks, errors and counts. */
final class PropertyWrites {
  private PropertyWrites() {}

  /** The entries of a map, or those properties of a node or an edge that could be set. */
  @SuppressWarnings("unchecked") // A map's keys are strings.
  static Map<String, ? extends @Nullable Object> asMap(
      @Nullable Object value, Graph graph, UpdateLocation location) {
    return switch (value) {
      case Map<?, ?> map -> (Map<String, ? extends @Nullable Object>) map;
      case NodeRef(long id) -> settable(id, graph);
      case EdgeRef(long id) -> settable(id, graph);
      case null, default ->
          throw location.wrongType("Properties must be given as a map, a node or a relationship.");
    };
  }

  private static Map<String, Object> settable(long id, Graph graph) {
    Map<String, Object> values = graph.properties(id);
    StoredTable table = graph.layout().table(id);
    values
        .keySet()
        .removeIf(key -> requireNonNull(table.findProperty(key, graph.commit)).isDerived());
    return values;
  }

  /** Removes first, so that a refused removal changes nothing else. */
  static void replaceAll(
      long id,
      Map<String, ? extends @Nullable Object> values,
      Frame frame,
      UpdateLocation location) {
    Graph graph = frame.graph;
    graph.requireLive(id);
    StoredTable table = graph.layout().table(id);
    List<StoredProperty> held = new ArrayList<>();
    table.forEachValue(Ids.row(id), graph.commit, LATEST, held::add);
    for (StoredProperty property : held) {
      if (property.role != StoredProperty.Role.LABEL
          && !property.isDerived()
          && !values.containsKey(property.name())) {
        write(property, id, null, frame, location);
      }
    }
    setAll(id, values, frame, location);
  }

  /** A null value removes its property. */
  static void setAll(
      long id,
      Map<String, ? extends @Nullable Object> values,
      Frame frame,
      UpdateLocation location) {
    Graph graph = frame.graph;
    graph.requireLive(id);
    StoredTable table = graph.layout().table(id);
    values.forEach(
        (key, value) -> {
          if (value != null) {
            requireStorable(key, value, location);
          }
        });
    values.forEach(
        (key, value) -> {
          StoredProperty property = table.findProperty(key, graph.commit);
          if (property != null || value != null) {
            write(
                property != null ? property : add(table, key, graph, location),
                id,
                value,
                frame,
                location);
          }
        });
  }

  private static StoredProperty add(
      StoredTable table, String key, Graph graph, UpdateLocation location) {
    try {
      StoredProperty property = graph.writer().propertyFor(table, key);
      graph.wrote();
      return property;
    } catch (SchemaException refused) {
      throw location.invalidName(refused);
    }
  }

  private static void write(
      StoredProperty property,
      long id,
      @Nullable Object value,
      Frame frame,
      UpdateLocation location) {
    GraphWriter tx = frame.graph.writer();
    int row = Ids.row(id);
    if (value == null && tx.isNull(property, row)) {
      return;
    }
    // A new node has its key already.
    if (property.role != StoredProperty.Role.KEY || !Objects.equals(value, tx.get(property, row))) {
      try {
        tx.set(property, row, value);
      } catch (SchemaException refused) {
        throw location.misfit(String.valueOf(refused.getMessage()));
      }
      frame.graph.wrote();
    }
    frame.changes.propertiesSet++;
  }

  private static void requireStorable(String key, Object value, UpdateLocation location) {
    for (Object item : value instanceof List<?> list ? list : List.of(value)) {
      String refused =
          switch (item) {
            case null -> "null";
            case List<?> _ -> "a list";
            case Map<?, ?> _ -> "a map";
            case NodeRef _ -> "a node";
            case EdgeRef _ -> "a relationship";
            case PathRef _ -> "a path";
            default -> "";
          };
      if (!refused.isEmpty()) {
        throw location.misfit(
            "The property %s cannot hold %s%s. Use a boolean, a number, a string, a temporal value, or a list of those."
                .formatted(
                    key,
                    value instanceof List ? "a list with " : "",
                    refused + (value instanceof List ? " in it" : "")));
      }
    }
  }
}
