package org.kithdb.internal.cypher.update;

import java.util.List;
import org.kithdb.Direction;
import org.kithdb.internal.catalog.Ids;
import org.kithdb.internal.catalog.SharedEdges;
import org.kithdb.internal.catalog.StoredNodes;
import org.kithdb.internal.cypher.ast.Step;
import org.kithdb.internal.cypher.graph.EdgeRef;
import org.kithdb.internal.cypher.graph.Graph;
import org.kithdb.internal.cypher.graph.NodeRef;
import org.kithdb.internal.cypher.graph.PathRef;
import org.kithdb.internal.cypher.runtime.Compiler;
import org.kithdb.internal.cypher.runtime.Evaluator;
import org.kithdb.internal.cypher.runtime.Frame;
import org.kithdb.internal.cypher.runtime.LooseEdges;
import org.kithdb.internal.cypher.runtime.Sink;
import org.kithdb.internal.cypher.runtime.Stage;
import org.kithdb.internal.graph.GraphWriter;
import org.kithdb.query.QueryException;

/**
 * Deletes once it has seen all its rows, edges first, so one row may name a node and another that
 * node's edge. A barrier holds the rows meanwhile.
 */
final class Deletion implements Stage {
  /** What {@link Graph#deleting} keeps of an edge. */
  private static final int BYTES_OF_ENDS = 104;

  private record Target(Evaluator value, UpdateLocation location) {}

  private final boolean detaches;
  private final List<Target> targets;
  private final UpdateLocation location;

  Deletion(Step.Delete step, Compiler compiler) {
    detaches = step.detach();
    targets =
        step.targets().stream()
            .map(
                it ->
                    new Target(compiler.expression(it), new UpdateLocation(compiler.source(), it)))
            .toList();
    location = new UpdateLocation(compiler.source(), step);
  }

  @Override
  public Sink open(Frame frame, Sink next) {
    return new Run(frame, next);
  }

  private final class Run implements Sink {
    private final Frame frame;
    private final Graph graph;
    private final GraphWriter tx;
    private final Sink next;
    private final HeldIds nodes;
    private final HeldIds edges;

    Run(Frame frame, Sink next) {
      this.frame = frame;
      this.next = next;
      graph = frame.graph;
      tx = graph.writer();
      nodes = new HeldIds(frame.budget);
      edges = new HeldIds(frame.budget);
    }

    @Override
    public boolean accept() {
      for (Target target : targets) {
        switch (target.value().eval(frame)) {
          case null -> {}
          case NodeRef(long id) -> nodes.add(id);
          case EdgeRef(long id) -> edges.add(id);
          case PathRef path -> {
            path.nodes().forEach(node -> nodes.add(node.id()));
            path.edges().forEach(edge -> edges.add(edge.id()));
          }
          default ->
              throw target
                  .location()
                  .wrongType("Only a node, a relationship or a path can be deleted.");
        }
      }
      return next.accept();
    }

    @Override
    public void finish() {
      for (int i = 0; i < edges.size(); i++) {
        if (frame.looseEdges != null && !graph.exists(edges.get(i))) {
          frame.looseEdges.deleted(edges.get(i));
        }
        deleteEdge(edges.get(i));
      }
      for (int i = 0; i < nodes.size(); i++) {
        if (frame.looseEdges != null && detaches) {
          frame.looseEdges.detached(nodes.get(i));
        }
        deleteNode(nodes.get(i));
      }
      edges.clear();
      nodes.clear();
      next.finish();
    }

    private void deleteEdge(long edge) {
      if (graph.exists(edge)) {
        frame.budget.hold(BYTES_OF_ENDS);
        graph.deleting(edge);
        tx.delete(edge);
        graph.wrote();
        frame.changes.edgesDeleted++;
        if (frame.looseEdges != null) {
          removeIfFreed(graph.source(edge), frame.looseEdges);
          removeIfFreed(graph.target(edge), frame.looseEdges);
        }
      }
    }

    private void removeIfFreed(long node, LooseEdges loose) {
      if (loose.isPostponed(node) && !isConnected(node)) {
        remove(node);
      }
    }

    private boolean isConnected(long node) {
      var table = (StoredNodes) graph.layout().table(node);
      SharedEdges shared = graph.layout().sharedEdges;
      return (shared != null
              && tx.atVersion(
                  reader ->
                      shared.degree(node, true, reader.version) > 0
                          || shared.degree(node, false, reader.version) > 0))
          || table.relations().stream()
              .filter(relation -> relation.existsAt(graph.commit))
              .anyMatch(
                  relation ->
                      (relation.source().equals(table)
                              && tx.degree(relation.out(), Ids.row(node)) > 0)
                          || (relation.target().equals(table)
                              && tx.degree(relation.in(), Ids.row(node)) > 0));
    }

    private void deleteNode(long node) {
      if (!graph.exists(node)) {
        return;
      }
      if (!detaches && frame.looseEdges != null && isConnected(node)) {
        frame.looseEdges.postpone(node, () -> remove(node));
      } else {
        remove(node);
      }
    }

    private void remove(long node) {
      if (frame.looseEdges != null) {
        frame.looseEdges.removing(node);
      }
      detach(node);
      graph.deleting(node);
      tx.delete(node);
      graph.wrote();
      frame.changes.nodesDeleted++;
    }

    private void detach(long node) {
      long[] listed = tx.edges(node, Direction.BOTH, List.of());
      if (listed.length > 0 && !detaches && frame.looseEdges == null) {
        throw stillConnected(graph.type(listed[0]));
      }
      // From the end, where a removal moves nothing.
      for (int i = listed.length - 1; i >= 0; i--) {
        if (!detaches && frame.looseEdges != null) {
          String type = graph.type(listed[i]);
          frame.looseEdges.add(listed[i], () -> stillConnected(type));
        }
        deleteEdge(listed[i]);
      }
    }
  }

  private QueryException stillConnected(String type) {
    return location.error(
        QueryException.Kind.CONSTRAINT,
        "DeleteConnectedNode",
        "A node cannot be deleted while it has a relationship of type %s. Delete that too, or use DETACH DELETE."
            .formatted(type));
  }
}
