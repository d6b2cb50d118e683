package org.kithdb.internal.cypher.function;

import static org.kithdb.internal.cypher.ast.ValueType.EDGE;
import static org.kithdb.internal.cypher.ast.ValueType.INTEGER;
import static org.kithdb.internal.cypher.ast.ValueType.LIST;
import static org.kithdb.internal.cypher.ast.ValueType.MAP;
import static org.kithdb.internal.cypher.ast.ValueType.NODE;
import static org.kithdb.internal.cypher.ast.ValueType.PATH;
import static org.kithdb.internal.cypher.ast.ValueType.STRING;
import static org.kithdb.internal.cypher.function.Builtin.unary;

import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.kithdb.internal.cypher.graph.NodeRef;
import org.kithdb.internal.cypher.graph.PathRef;

/** The functions of nodes, edges, paths and maps. */
final class GraphFunctions {
  private GraphFunctions() {}

  static List<Builtin> all() {
    return List.of(
        unary("id", EnumSet.of(NODE, EDGE), INTEGER, it -> it.frame.graph.tx.publicId(it.id(0))),
        unary(
            "elementId", EnumSet.of(NODE, EDGE), STRING, it -> it.frame.graph.elementId(it.id(0))),
        unary("labels", EnumSet.of(NODE), LIST, it -> it.frame.graph.labels(it.id(0))),
        unary("type", EnumSet.of(EDGE), STRING, it -> it.frame.graph.type(it.id(0))),
        unary(
            "startNode",
            EnumSet.of(EDGE),
            NODE,
            it -> new NodeRef(it.frame.graph.source(it.id(0)))),
        unary(
            "endNode", EnumSet.of(EDGE), NODE, it -> new NodeRef(it.frame.graph.target(it.id(0)))),
        unary("properties", EnumSet.of(NODE, EDGE, MAP), MAP, GraphFunctions::properties),
        unary(
            "keys", EnumSet.of(NODE, EDGE, MAP), LIST, it -> List.copyOf(properties(it).keySet())),
        Builtin.of(
            "map.merge", 2, List.of(EnumSet.of(MAP), EnumSet.of(MAP)), MAP, GraphFunctions::merge),
        unary("nodes", EnumSet.of(PATH), LIST, it -> path(it).nodes()),
        unary("relationships", EnumSet.of(PATH), LIST, it -> path(it).edges()),
        unary("length", EnumSet.of(PATH), INTEGER, it -> (long) path(it).edges().size()));
  }

  private static Map<?, ?> properties(Arguments arguments) {
    return arguments.get(0) instanceof Map<?, ?> map
        ? map
        : arguments.frame.graph.properties(arguments.id(0));
  }

  /** The second map wins where both have a key. */
  private static Map<?, ?> merge(Arguments arguments) {
    Map<Object, @Nullable Object> merged = new LinkedHashMap<>((Map<?, ?>) arguments.get(0));
    merged.putAll((Map<?, ?>) arguments.get(1));
    return merged;
  }

  private static PathRef path(Arguments arguments) {
    return (PathRef) arguments.get(0);
  }
}
