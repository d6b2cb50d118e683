package org.kithdb.internal.cli.cypher;

import static java.util.stream.Collectors.joining;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.kithdb.internal.cypher.temporal.Temporals;
import org.kithdb.query.EdgeValue;
import org.kithdb.query.NodeValue;
import org.kithdb.query.PathValue;

/** A query's values as Cypher writes them: {@code (:City {name: 'Lyon'})-[:ROAD]->(:City)}. */
final class Notation {
  private static final Pattern BARE_NAME = Pattern.compile("[\\p{L}_][\\p{L}\\p{Nd}_]*");

  private Notation() {}

  static String of(@Nullable Object value) {
    return switch (value) {
      case null -> "null";
      case String text -> "'" + text.replace("\\", "\\\\").replace("'", "\\'") + "'";
      case NodeValue node -> "(" + entity(node.labels(), node.properties()) + ")";
      case EdgeValue edge -> "[" + entity(List.of(edge.type()), edge.properties()) + "]";
      case PathValue path -> path(path);
      case List<?> list -> list.stream().map(Notation::of).collect(joining(", ", "[", "]"));
      case byte[] bytes -> Arrays.toString(bytes);
      case Map<?, ?> map ->
          map.entrySet().stream()
              .map(entry -> name(String.valueOf(entry.getKey())) + ": " + of(entry.getValue()))
              .collect(joining(", ", "{", "}"));
      default -> Temporals.isTemporal(value) ? Temporals.text(value) : value.toString();
    };
  }

  /** A label, a type or a key, in backticks if it needs them. */
  static String name(String name) {
    return BARE_NAME.matcher(name).matches() ? name : "`" + name.replace("`", "``") + "`";
  }

  private static String entity(List<String> labels, Map<String, Object> properties) {
    String names = labels.stream().map(label -> ":" + name(label)).collect(joining());
    return properties.isEmpty() ? names : (names + " " + of(properties)).stripLeading();
  }

  private static String path(PathValue path) {
    var text = new StringBuilder(of(path.nodes().getFirst()));
    for (int i = 0; i < path.edges().size(); i++) {
      EdgeValue edge = path.edges().get(i);
      boolean forward = edge.source() == path.nodes().get(i).id();
      text.append(forward ? "-" : "<-").append(of(edge)).append(forward ? "->" : "-");
      text.append(of(path.nodes().get(i + 1)));
    }
    return text.toString();
  }
}
