package org.kithdb.internal.cypher.apoc;

import static org.kithdb.internal.cypher.routine.Routine.strict;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.kithdb.Direction;
import org.kithdb.internal.cypher.ast.ValueType;
import org.kithdb.internal.cypher.graph.EdgeRef;
import org.kithdb.internal.cypher.graph.Graph;
import org.kithdb.internal.cypher.graph.NodeRef;
import org.kithdb.internal.cypher.routine.Invocation;
import org.kithdb.internal.cypher.routine.RelationshipFilter;
import org.kithdb.internal.cypher.routine.Routine;
import org.kithdb.internal.cypher.value.Values;
import org.kithdb.query.EdgeValue;
import org.kithdb.query.NodeValue;

/**
 * The functions of nodes and relationships. Most also read the {@link NodeValue}s and {@link
 * EdgeValue}s of a schema's graph, which are in no table.
 */
final class EntityFunctions {
  private EntityFunctions() {}

  static List<Routine> all() {
    return List.of(
        strict(
            "apoc.any.property(object ANY, key STRING) ANY",
            it -> property(it.get(0), it.string(1), it.graph)),
        strict("apoc.any.properties(object ANY, keys? LIST) MAP", EntityFunctions::someProperties),
        strict("apoc.convert.toMap(value ANY) MAP", it -> properties(it.get(0), it.graph)),
        strict(
            "apoc.node.labels(node ANY) LIST",
            it ->
                it.get(0) instanceof NodeValue node
                    ? node.labels()
                    : it.graph.labels(Values.idOf(it.as(ValueType.NODE, it.get(0), "node")))),
        strict(
            "apoc.rel.type(rel ANY) STRING",
            it ->
                it.get(0) instanceof EdgeValue edge
                    ? edge.type()
                    : it.graph.type(Values.idOf(it.as(ValueType.EDGE, it.get(0), "rel")))),
        strict(
            "apoc.node.degree(node NODE, types? STRING) INTEGER",
            it ->
                (long) new RelationshipFilter(it.string(1, "")).edges(it.node(0), it.graph).length),
        strict(
            "apoc.node.degree.in(node NODE, type? STRING) INTEGER", it -> degree(it, Direction.IN)),
        strict(
            "apoc.node.degree.out(node NODE, type? STRING) INTEGER",
            it -> degree(it, Direction.OUT)));
  }

  /** Null for a value that has no properties. */
  static @Nullable Map<?, ?> properties(@Nullable Object owner, Graph graph) {
    return switch (owner) {
      case NodeRef _, EdgeRef _ -> graph.properties(Values.idOf(owner));
      case NodeValue node -> node.properties();
      case EdgeValue edge -> edge.properties();
      case Map<?, ?> map -> map;
      case null, default -> null;
    };
  }

  static @Nullable Object property(@Nullable Object owner, String key, Graph graph) {
    if (owner instanceof NodeRef || owner instanceof EdgeRef) {
      return graph.property(Values.idOf(owner), key);
    }
    Map<?, ?> properties = properties(owner, graph);
    return properties == null ? null : properties.get(key);
  }

  private static @Nullable Map<?, ?> someProperties(Invocation call) {
    Map<?, ?> all = properties(call.get(0), call.graph);
    if (all == null || call.isNull(1)) {
      return all;
    }
    Map<Object, @Nullable Object> some = new LinkedHashMap<>(all);
    some.keySet().retainAll(Set.copyOf(call.strings(1)));
    return some;
  }

  private static long degree(Invocation call, Direction direction) {
    String type = call.string(1, "");
    return call.graph.tx.edges(call.node(0), direction, type.isEmpty() ? List.of() : List.of(type))
        .length;
  }
}
