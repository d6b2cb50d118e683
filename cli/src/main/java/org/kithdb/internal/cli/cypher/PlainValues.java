package org.kithdb.internal.cli.cypher;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.kithdb.internal.cypher.temporal.Temporals;
import org.kithdb.query.EdgeValue;
import org.kithdb.query.NodeValue;
import org.kithdb.query.PathValue;

/** A query's values as JSON is to show them: dates and times are text, as toString() gives it. */
final class PlainValues {
  private PlainValues() {}

  record Node(long id, List<String> labels, Map<?, ?> properties) {}

  record Edge(long id, String type, long source, long target, Map<?, ?> properties) {}

  record Path(List<?> nodes, List<?> edges) {}

  static @Nullable Object of(@Nullable Object value) {
    return switch (value) {
      case null -> null;
      case NodeValue node -> new Node(node.id(), node.labels(), map(node.properties()));
      case EdgeValue edge ->
          new Edge(edge.id(), edge.type(), edge.source(), edge.target(), map(edge.properties()));
      case PathValue path -> new Path(list(path.nodes()), list(path.edges()));
      case List<?> list -> list(list);
      case Map<?, ?> map -> map(map);
      default -> Temporals.isTemporal(value) ? Temporals.text(value) : value;
    };
  }

  private static List<?> list(List<?> values) {
    return values.stream().<@Nullable Object>map(PlainValues::of).toList();
  }

  private static Map<?, ?> map(Map<?, ?> values) {
    Map<Object, @Nullable Object> plain = new LinkedHashMap<>();
    values.forEach((key, value) -> plain.put(key, of(value)));
    return plain;
  }
}
