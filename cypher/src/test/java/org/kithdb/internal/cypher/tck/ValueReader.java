package org.kithdb.internal.cypher.tck;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.kithdb.query.EdgeValue;
import org.kithdb.query.NodeValue;
import org.kithdb.query.PathValue;

/** Reads a cell of a scenario's table. It shares nothing with the parser that is being tested. */
final class ValueReader {
  private static final Pattern WORD =
      Pattern.compile("`([^`]*)`|[-+.\\w]+", Pattern.UNICODE_CHARACTER_CLASS);

  private final String text;
  private int at;
  private long nextId;

  private ValueReader(String text) {
    this.text = text;
  }

  static Object read(String text) {
    var reader = new ValueReader(text);
    Object value = reader.value();
    if (reader.at < text.length()) {
      throw reader.unreadable();
    }
    return value;
  }

  static List<Object> readAll(List<String> cells) {
    return cells.stream().map(ValueReader::read).toList();
  }

  private Object value() {
    if (sees("[:")) {
      return edge();
    }
    if (sees("(")) {
      return node();
    }
    if (sees("{")) {
      return properties();
    }
    if (skips("[")) {
      List<Object> list = new ArrayList<>();
      items("]", () -> list.add(value()));
      return list;
    }
    if (skips("<")) {
      return path();
    }
    return skips("'") ? string() : scalar(word());
  }

  private static Object scalar(String word) {
    return switch (word) {
      case "null" -> null;
      case "true" -> true;
      case "false" -> false;
      default -> word.matches("-?\\d+") ? (Object) Long.valueOf(word) : Double.valueOf(word);
    };
  }

  private String string() {
    var string = new StringBuilder();
    for (char c = text.charAt(at++); c != '\''; c = text.charAt(at++)) {
      string.append(c == '\\' ? text.charAt(at++) : c);
    }
    return string.toString();
  }

  private Map<String, Object> properties() {
    Map<String, Object> map = new LinkedHashMap<>();
    if (skips("{")) {
      items(
          "}",
          () -> {
            String key = word();
            expect(":");
            map.put(key, value());
          });
    }
    return map;
  }

  private NodeValue node() {
    expect("(");
    List<String> labels = new ArrayList<>();
    while (skips(":")) {
      labels.add(word());
    }
    var node = new NodeValue(nextId++, labels, properties());
    expect(")");
    return node;
  }

  private EdgeValue edge() {
    expect("[:");
    var edge = new EdgeValue(nextId++, word(), -1, -1, properties());
    expect("]");
    return edge;
  }

  private PathValue path() {
    List<NodeValue> nodes = new ArrayList<>(List.of(node()));
    List<EdgeValue> edges = new ArrayList<>();
    while (!skips(">")) {
      boolean forward = !skips("<");
      expect("-");
      EdgeValue edge = edge();
      expect(forward ? "->" : "-");
      long from = nodes.getLast().id();
      nodes.add(node());
      long to = nodes.getLast().id();
      edges.add(
          new EdgeValue(
              edge.id(), edge.type(), forward ? from : to, forward ? to : from, edge.properties()));
    }
    return new PathValue(nodes, edges);
  }

  private void items(String end, Runnable item) {
    if (!skips(end)) {
      do {
        item.run();
      } while (skips(","));
      expect(end);
    }
  }

  private String word() {
    skipSpace();
    Matcher word = WORD.matcher(text).region(at, text.length());
    if (!word.lookingAt()) {
      throw unreadable();
    }
    at = word.end();
    return word.group(1) != null ? word.group(1) : word.group();
  }

  private void skipSpace() {
    while (text.startsWith(" ", at)) {
      at++;
    }
  }

  private boolean sees(String token) {
    skipSpace();
    return text.startsWith(token, at);
  }

  private boolean skips(String token) {
    boolean found = sees(token);
    at += found ? token.length() : 0;
    return found;
  }

  private void expect(String token) {
    if (!skips(token)) {
      throw unreadable();
    }
  }

  private IllegalArgumentException unreadable() {
    return new IllegalArgumentException("Cannot read %s at character %s.".formatted(text, at));
  }
}
