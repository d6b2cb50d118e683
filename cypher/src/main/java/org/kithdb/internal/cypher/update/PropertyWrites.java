package org.kithdb.internal.cypher.update;

import static java.util.Objects.requireNonNull;

import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.kithdb.error.SchemaException;
import org.kithdb.internal.catalog.Ids;
import org.kithdb.internal.cypher.graph.EdgeRef;
import org.kithdb.internal.cypher.graph.Graph;
import org.kithdb.internal.cypher.graph.Layout;
import org.kithdb.internal.cypher.graph.NodeRef;
import org.kithdb.internal.cypher.graph.PathRef;
import org.kithdb.internal.cypher.runtime.Frame;
import org.kithdb.internal.graph.GraphWriter;
import org.kithdb.query.QueryException;
import org.kithdb.schema.Property;
import org.kithdb.schema.Type;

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
    graph.layout().table(id).properties().stream()
        .filter(Property::isDerived)
        .map(Property::name)
        .forEach(values::remove);
    return values;
  }

  /** Removes first, so that a refused removal changes nothing else. */
  static void replaceAll(
      long id,
      Map<String, ? extends @Nullable Object> values,
      Frame frame,
      UpdateLocation location) {
    frame.graph.requireLive(id);
    for (Property property : frame.graph.layout().table(id).properties()) {
      if (!property.isDerived() && !values.containsKey(property.name())) {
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
    List<String> missing = new ArrayList<>();
    values.forEach(
        (key, value) -> {
          if (value != null) {
            requireStorable(key, value, location);
            if (find(id, key, graph) == null) {
              missing.add(key);
            }
          }
        });
    if (!missing.isEmpty()) {
      try {
        missing.forEach(
            key -> graph.writer().propertyFor(requireNonNull(graph.writer().findTable(id)), key));
      } catch (SchemaException refused) {
        throw location.invalidName(refused);
      }
      graph.declared();
    }
    values.forEach(
        (key, value) -> {
          Property property = find(id, key, graph);
          if (property != null) {
            write(property, id, value, frame, location);
          }
        });
  }

  private static @Nullable Property find(long id, String key, Graph graph) {
    return graph.layout().properties(key)[Ids.table(id)];
  }

  private static void write(
      Property property, long id, @Nullable Object value, Frame frame, UpdateLocation location) {
    GraphWriter tx = frame.graph.writer();
    if (Layout.isKey(property)) {
      if (!Objects.equals(value, tx.get(property, Ids.row(id)))) {
        throw location.error(
            QueryException.Kind.SEMANTIC,
            "KeyChange",
            "%s is the key of %s, so it cannot be changed or removed. Keep its value, or create another node."
                .formatted(property.name(), property.table().name()));
      }
    } else {
      Object stored =
          value instanceof ZonedDateTime time && property.type() == Type.DATETIME
              ? time.toInstant()
              : value;
      try {
        if (!tx.setProperty(id, property.name(), stored)) {
          return;
        }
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
