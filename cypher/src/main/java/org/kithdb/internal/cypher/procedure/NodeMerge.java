package org.kithdb.internal.cypher.procedure;

import static org.kithdb.internal.cypher.routine.FrameProcedure.row;
import static org.kithdb.internal.cypher.routine.FrameProcedure.writing;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.kithdb.Direction;
import org.kithdb.internal.catalog.Ids;
import org.kithdb.internal.cypher.ast.Callable;
import org.kithdb.internal.cypher.ast.ValueType;
import org.kithdb.internal.cypher.graph.EdgeRef;
import org.kithdb.internal.cypher.graph.Graph;
import org.kithdb.internal.cypher.graph.NodeRef;
import org.kithdb.internal.cypher.routine.Config;
import org.kithdb.internal.cypher.routine.Invocation;
import org.kithdb.internal.cypher.runtime.Budget;
import org.kithdb.internal.cypher.update.GraphEdits;

/**
 * {@code apoc.refactor.mergeNodes}, which merges nodes into the first of them.
 *
 * <p>It reads and deletes all that goes before it writes what stays, so a constraint never sees a
 * value both in its old place and in its new one. An edge cannot change its ends, so it is
 * replaced.
 */
final class NodeMerge {
  private static final long EDGE_BYTES = 200;

  private record Ends(long source, String type, long target) {}

  /** An edge of the merged node. If it has no id, it is yet to be created. */
  private record Planned(long id, Ends ends, Map<String, Object> properties) {}

  private final Graph graph;
  private final Budget budget;
  private final GraphEdits edits;
  private final PropertyPolicy nodePolicy;
  private final PropertyPolicy edgePolicy;
  private final boolean mergesEdges;
  private final boolean makesLoops;
  private final boolean keepsLoops;
  private final long survivor;
  private final Set<Long> others;
  private final List<Planned> planned = new ArrayList<>();
  private final Map<Ends, Planned> byEnds = new HashMap<>();

  private NodeMerge(List<Long> nodes, Invocation call) {
    graph = call.graph;
    budget = call.budget;
    edits = new GraphEdits(call.frame);
    Config config = call.config(1);
    nodePolicy = new PropertyPolicy(config, false, call);
    edgePolicy = new PropertyPolicy(config, true, call);
    mergesEdges = config.flag("mergeRels", false);
    makesLoops = config.flag("produceSelfRel", true);
    keepsLoops = makesLoops || !mergesEdges || config.flag("preserveExistingSelfRels", true);
    survivor = nodes.getFirst();
    others = new LinkedHashSet<>(nodes);
    others.remove(survivor);
  }

  static List<Callable> all() {
    return List.of(
        writing(
            "apoc.refactor.mergeNodes(nodes LIST, config? MAP) (node NODE)",
            call -> {
              List<Long> nodes = call.entities(call.get(0), ValueType.NODE);
              return nodes.isEmpty() ? List.of() : List.of(row(new NodeMerge(nodes, call).run()));
            }));
  }

  private NodeRef run() {
    Map<String, Object> properties = new LinkedHashMap<>();
    nodePolicy.fold(properties, edits.settable(new NodeRef(survivor)));
    Set<String> labels = new LinkedHashSet<>();
    for (long node : others) {
      nodePolicy.fold(properties, edits.settable(new NodeRef(node)));
      labels.addAll(graph.labels(node));
    }
    long held = takeEdges();
    others.forEach(edits::deleteNode);

    update(survivor, properties);
    edits.setLabels(survivor, labels, true);
    for (Planned edge : planned) {
      Ends ends = edge.ends();
      if (edge.id() == Ids.NULL) {
        edits.createEdge(ends.source(), ends.type(), ends.target(), edge.properties());
      } else {
        update(edge.id(), edge.properties());
      }
    }
    budget.release(held);
    return new NodeRef(survivor);
  }

  /** Plans the merged node's edges, and deletes those that go. Returns the bytes that it holds. */
  private long takeEdges() {
    long held = 0;
    if (mergesEdges && !others.isEmpty()) {
      for (long edge : graph.tx.edges(survivor, Direction.BOTH, List.of())) {
        if (!others.contains(graph.otherEnd(edge, survivor))) {
          held += take(edge, true);
        }
      }
    }
    for (long node : others) {
      for (long edge : graph.tx.edges(node, Direction.BOTH, List.of())) {
        held += take(edge, false);
      }
    }
    return held;
  }

  private long take(long edge, boolean isInPlace) {
    var ends = new Ends(merged(graph.source(edge)), graph.type(edge), merged(graph.target(edge)));
    Map<String, ? extends @Nullable Object> properties = edits.settable(new EdgeRef(edge));
    long bytes = EDGE_BYTES + budget.sizeOf(properties);
    budget.hold(bytes);
    boolean stays = false;
    if (ends.source() != ends.target() || (isInPlace ? keepsLoops : makesLoops)) {
      Planned into = mergesEdges ? byEnds.get(ends) : null;
      if (into == null) {
        stays = isInPlace;
        into = new Planned(stays ? edge : Ids.NULL, ends, new LinkedHashMap<>());
        planned.add(into);
        byEnds.put(ends, into);
      }
      edgePolicy.fold(into.properties(), properties);
    }
    if (!stays) {
      edits.deleteEdge(edge);
    }
    return bytes;
  }

  private long merged(long node) {
    return others.contains(node) ? survivor : node;
  }

  private void update(long id, Map<String, Object> properties) {
    Map<String, Object> before = graph.properties(id);
    properties.entrySet().removeIf(it -> it.getValue().equals(before.get(it.getKey())));
    edits.setProperties(id, properties);
  }
}
