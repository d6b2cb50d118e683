package org.kithdb.internal.cypher.tck;

import java.time.temporal.Temporal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.kithdb.query.CalendarDuration;
import org.kithdb.query.EdgeValue;
import org.kithdb.query.NodeValue;
import org.kithdb.query.PathValue;

/** Values as the TCK compares them: nodes and edges without their ids, and times as text. */
final class Shapes {
  record Node(Set<String> labels, Object properties) {}

  record Edge(String type, Object properties) {}

  record Hop(Object edge, boolean forward, Object node) {}

  record Path(Object start, List<Hop> hops) {}

  record Text(String text) {
    @Override
    public String toString() {
      return "'" + text + "'";
    }
  }

  /** A list without its order. */
  record Bag(Map<Object, Integer> counts) {
    static Bag of(List<?> items) {
      Map<Object, Integer> counts = new HashMap<>();
      items.forEach(item -> counts.merge(item, 1, Integer::sum));
      return new Bag(counts);
    }
  }

  private final boolean listsOrdered;

  Shapes(boolean listsOrdered) {
    this.listsOrdered = listsOrdered;
  }

  List<Object> row(List<?> values) {
    return values.stream().map(this::of).toList();
  }

  /** Takes a value of a result or of {@link ValueReader}. */
  Object of(Object value) {
    return switch (value) {
      case null -> null;
      case Boolean _, Long _ -> value;
      case Double number -> number + 0.0; // The TCK does not tell the two zeros apart.
      case String _, Temporal _, CalendarDuration _ -> new Text(value.toString());
      case List<?> list -> listsOrdered ? row(list) : Bag.of(row(list));
      case Map<?, ?> map -> map(map);
      case NodeValue node ->
          new Node(Set.of(node.labels().toArray(String[]::new)), of(node.properties()));
      case EdgeValue edge -> new Edge(edge.type(), of(edge.properties()));
      case PathValue path -> path(path);
      default -> throw new AssertionError("a result holds a " + value.getClass().getName());
    };
  }

  private Map<String, Object> map(Map<?, ?> map) {
    Map<String, Object> shapes = new TreeMap<>();
    map.forEach((key, value) -> shapes.put((String) key, of(value)));
    return shapes;
  }

  private Path path(PathValue path) {
    List<Hop> hops = new ArrayList<>();
    for (int i = 0; i < path.edges().size(); i++) {
      EdgeValue edge = path.edges().get(i);
      hops.add(
          new Hop(
              of(edge), edge.source() == path.nodes().get(i).id(), of(path.nodes().get(i + 1))));
    }
    return new Path(of(path.nodes().getFirst()), hops);
  }
}
