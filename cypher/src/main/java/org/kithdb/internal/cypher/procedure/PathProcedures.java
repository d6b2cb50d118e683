package org.kithdb.internal.cypher.procedure;

import static java.util.Objects.requireNonNull;
import static org.kithdb.internal.cypher.routine.FrameProcedure.reading;
import static org.kithdb.internal.cypher.routine.FrameProcedure.row;

import java.util.Arrays;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.kithdb.Direction;
import org.kithdb.internal.cypher.ast.Callable;
import org.kithdb.internal.cypher.ast.ValueType;
import org.kithdb.internal.cypher.graph.EdgeRef;
import org.kithdb.internal.cypher.graph.NodeRef;
import org.kithdb.internal.cypher.procedure.Expansion.Branch;
import org.kithdb.internal.cypher.procedure.Expansion.Uniqueness;
import org.kithdb.internal.cypher.routine.Config;
import org.kithdb.internal.cypher.routine.Invocation;
import org.kithdb.internal.cypher.value.Errors;
import org.kithdb.internal.cypher.value.ListBuilder;

/** The procedures of {@code apoc.path}, which are views of an {@link Expansion}. */
final class PathProcedures {
  private static final long ITEM_BYTES = 96;

  /** A row for each path or, if there is none and the call is optional, a row of null. */
  private record Rows(Expansion paths, Function<Branch, Object> value, boolean optional)
      implements Callable.OpenRows {
    @Override
    public Iterator<List<@Nullable Object>> iterator() {
      Branch first = paths.next();
      return first == null && optional
          ? List.of(row((Object) null)).iterator()
          : Stream.<@Nullable Branch>iterate(first, Objects::nonNull, _ -> paths.next())
              .map(branch -> row(value.apply(requireNonNull(branch))))
              .iterator();
    }

    @Override
    public void close() {
      paths.close();
    }
  }

  private PathProcedures() {}

  static List<Callable> all() {
    return List.of(
        reading(
            "apoc.path.expand(startNode ANY, relFilter STRING, labelFilter STRING,"
                + " minDepth INTEGER, maxDepth INTEGER) (path PATH)",
            it -> paths(it, settings(it))),
        reading(
            "apoc.path.expandConfig(startNode ANY, config MAP) (path PATH)",
            it -> paths(it, it.config(1))),
        reading(
            "apoc.path.spanningTree(startNode ANY, config MAP) (path PATH)",
            it -> rows(tree(it), Branch::path, it.config(1))),
        reading(
            "apoc.path.subgraphNodes(startNode ANY, config MAP) (node NODE)",
            it -> rows(tree(it), branch -> new NodeRef(branch.node), it.config(1))),
        reading(
            "apoc.path.subgraphAll(startNode ANY, config MAP) (nodes LIST, relationships LIST)",
            PathProcedures::subgraph));
  }

  private static Config settings(Invocation call) {
    List<String> keys = List.of("relationshipFilter", "labelFilter", "minLevel", "maxLevel");
    return new Config(
        call.zip(keys, row(call.get(1), call.get(2), call.get(3), call.get(4))), call);
  }

  private static Rows rows(Expansion paths, Function<Branch, Object> value, Config config) {
    return new Rows(paths, value, config.flag("optional", false));
  }

  private static Rows paths(Invocation call, Config config) {
    String name = config.string("uniqueness", Uniqueness.RELATIONSHIP_PATH.name());
    Uniqueness uniqueness =
        Arrays.stream(Uniqueness.values())
            .filter(it -> it.name().equalsIgnoreCase(name))
            .findFirst()
            .orElseThrow(
                () ->
                    call.unsupported(
                        "%s as its uniqueness. Choose from %s"
                            .formatted(Errors.describe(name), List.of(Uniqueness.values()))));
    return rows(new Expansion(starts(call), config, uniqueness, call), Branch::path, config);
  }

  private static Expansion tree(Invocation call) {
    if (call.config(1).integer("minLevel", 0) > 1) {
      throw call.invalid("visits each node once, so minLevel can only be 0 or 1.");
    }
    return new Expansion(starts(call), call.config(1), Uniqueness.NODE_GLOBAL, call);
  }

  private static List<Long> starts(Invocation call) {
    return call.entities(call.get(0), ValueType.NODE);
  }

  /** The nodes, and all edges among them, whatever their types. */
  private static List<List<@Nullable Object>> subgraph(Invocation call) {
    Expansion tree = tree(call);
    Set<Long> nodes = new LinkedHashSet<>();
    for (Branch branch = tree.next(); branch != null; branch = tree.next()) {
      call.budget.hold(ITEM_BYTES);
      nodes.add(branch.node);
    }
    tree.close();
    var edges = new ListBuilder(call.budget, nodes.size());
    for (long node : nodes) {
      for (long edge : call.graph.tx.edges(node, Direction.OUT, List.of())) {
        // An undirected edge leads out of both its nodes.
        if (call.graph.source(edge) == node && nodes.contains(call.graph.target(edge))) {
          edges.add(new EdgeRef(edge));
        }
      }
    }
    return List.of(row(call.collect(nodes.stream().map(NodeRef::new)), edges.build()));
  }
}
