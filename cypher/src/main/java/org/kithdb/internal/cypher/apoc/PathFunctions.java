package org.kithdb.internal.cypher.apoc;

import static org.kithdb.internal.cypher.routine.Routine.lenient;
import static org.kithdb.internal.cypher.routine.Routine.strict;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.kithdb.internal.cypher.ast.ValueType;
import org.kithdb.internal.cypher.graph.EdgeRef;
import org.kithdb.internal.cypher.graph.NodeRef;
import org.kithdb.internal.cypher.graph.PathRef;
import org.kithdb.internal.cypher.routine.Invocation;
import org.kithdb.internal.cypher.routine.Routine;

/** The functions of {@code apoc.path}. */
final class PathFunctions {
  private PathFunctions() {}

  static List<Routine> all() {
    return List.of(
        strict("apoc.path.elements(path PATH) LIST", it -> elements(it.path(0))),
        strict(
            "apoc.path.slice(path PATH, offset? INTEGER, length? INTEGER) PATH",
            PathFunctions::slice),
        lenient("apoc.path.combine(first PATH, second PATH) PATH", PathFunctions::combine),
        strict("apoc.path.create(start NODE, rels? LIST) PATH", PathFunctions::create));
  }

  /** Its nodes and edges in turn. */
  static List<Object> elements(PathRef path) {
    List<Object> elements = new ArrayList<>(List.of(path.nodes().getFirst()));
    for (int i = 0; i < path.edges().size(); i++) {
      elements.add(path.edges().get(i));
      elements.add(path.nodes().get(i + 1));
    }
    return elements;
  }

  private static PathRef slice(Invocation call) {
    PathRef path = call.path(0);
    int size = path.edges().size();
    int from = Math.clamp(call.integer(1, 0), 0, size);
    long length = call.integer(2, -1);
    int to = length == -1 ? size : from + Math.clamp(length, 0, size - from);
    return new PathRef(
        List.copyOf(path.nodes().subList(from, to + 1)),
        List.copyOf(path.edges().subList(from, to)));
  }

  private static @Nullable Object combine(Invocation call) {
    if (call.isNull(0) || call.isNull(1)) {
      return call.get(call.isNull(0) ? 1 : 0);
    }
    PathRef first = call.path(0);
    PathRef second = call.path(1);
    if (!first.nodes().getLast().equals(second.nodes().getFirst())) {
      throw call.invalid("needs a second path that starts where the first one ends.");
    }
    call.budget.require(call.budget.sizeOf(first) + call.budget.sizeOf(second));
    return new PathRef(
        Stream.concat(first.nodes().stream(), second.nodes().stream().skip(1)).toList(),
        Stream.concat(first.edges().stream(), second.edges().stream()).toList());
  }

  private static PathRef create(Invocation call) {
    List<EdgeRef> edges = call.items(1, ValueType.EDGE).map(EdgeRef.class::cast).toList();
    List<NodeRef> nodes = new ArrayList<>(List.of(new NodeRef(call.node(0))));
    for (EdgeRef edge : edges) {
      long end = nodes.getLast().id();
      if (call.graph.source(edge.id()) != end && call.graph.target(edge.id()) != end) {
        throw call.invalid(
            "needs a chain, but relationship %d of the list does not touch the node before it."
                .formatted(nodes.size()));
      }
      nodes.add(new NodeRef(call.graph.otherEnd(edge.id(), end)));
    }
    return new PathRef(nodes, edges);
  }
}
