package org.kithdb.internal.algorithm;

import static org.kithdb.ReadTx.NONE;

import java.util.Arrays;
import org.kithdb.Direction;
import org.kithdb.EdgeCursor;
import org.kithdb.ReadTx;
import org.kithdb.internal.algorithm.Selection.Hop;
import org.kithdb.internal.algorithm.Selection.Part;
import org.kithdb.internal.catalog.EdgeType;
import org.kithdb.internal.catalog.Ids;
import org.kithdb.internal.catalog.SharedEdges;
import org.kithdb.internal.graph.GraphReader;

/** One thread's way to the edges of a selection, in relations and among the shared ones. */
final class NeighbourReader {
  /** Takes an edge, by its id, with the node at its far end. */
  interface Visitor {
    void visit(int neighbour, long edge, Direction direction);
  }

  /** Beyond this, reading a node's whole list beats seeking each type in it. */
  private static final int MOST_TYPES_SOUGHT = 4;

  /** What {@link #gather} last found. */
  int[] neighbours = new int[64];

  private final Selection selection;
  private final GraphReader view;
  private final Direction direction;

  /** By part, and then by hop. */
  private final Hop[][] hops;

  private final EdgeCursor[][] cursors;
  private int gathered;

  NeighbourReader(Selection selection, ReadTx view, Direction direction) {
    this.selection = selection;
    this.view = GraphReader.of(view);
    this.direction = direction;
    hops = selection.hops(direction);
    cursors = new EdgeCursor[hops.length][];
    for (int part = 0; part < hops.length; part++) {
      cursors[part] =
          Arrays.stream(hops[part]).map(l -> view.cursor(l.lists())).toArray(EdgeCursor[]::new);
    }
  }

  /** Visits a node's edges, in an order that depends on where they lie. */
  void visit(int node, Visitor visitor) {
    Part part = selection.partOf(node);
    for (int i = 0; i < hops[part.index()].length; i++) {
      Hop hop = hops[part.index()][i];
      EdgeCursor edges = cursors[part.index()][i];
      for (edges.seek(node - part.first()); edges.next(); ) {
        long edge = view.idOf(hop.relation(), edges.edge());
        visitor.visit(hop.to().first() + edges.neighbour(), edge, hop.direction());
      }
    }
    visitShared(node, visitor);
  }

  /** Whether a node has any edge. */
  boolean hasEdge(int node) {
    Part part = selection.partOf(node);
    for (Hop hop : hops[part.index()]) {
      if (view.degree(hop.lists(), node - part.first()) > 0) {
        return true;
      }
    }
    gathered = 0;
    visitShared(node, (_, _, _) -> gathered++);
    return gathered > 0;
  }

  /** Puts the far end of each of a node's edges in {@link #neighbours}, if it is a member. */
  int gather(int node, boolean[] members) {
    Part part = selection.partOf(node);
    Hop[] leaving = hops[part.index()];
    int count = 0;
    for (int hop = 0; hop < leaving.length; hop++) {
      int first = leaving[hop].to().first();
      EdgeCursor edges = cursors[part.index()][hop];
      edges.seek(node - part.first());
      for (int n; (n = edges.nextRun()) > 0; ) {
        int[] found = room(count, n);
        for (int i = 0; i < n; i++) {
          int neighbour = first + edges.neighbour(i);
          found[count] = neighbour;
          count += members[neighbour] ? 1 : 0;
        }
      }
    }
    if (!selection.edges.hasShared()) {
      return count;
    }
    gathered = count;
    visitShared(
        node,
        (neighbour, _, _) -> {
          room(gathered, 1)[gathered] = neighbour;
          gathered += members[neighbour] ? 1 : 0;
        });
    return gathered;
  }

  private int[] room(int count, int more) {
    if (count + more > neighbours.length) {
      neighbours = Arrays.copyOf(neighbours, count + more + count / 2);
    }
    return neighbours;
  }

  private void visitShared(int node, Visitor visitor) {
    if (selection.edges.hasShared() && direction != Direction.IN) {
      visitShared(selection.place(node), Direction.OUT, visitor);
    }
    if (selection.edges.hasShared() && direction != Direction.OUT) {
      visitShared(selection.place(node), Direction.IN, visitor);
    }
  }

  private void visitShared(long place, Direction way, Visitor visitor) {
    EdgeTypes edges = selection.edges;
    boolean readsAll = edges.takesAllShared() || edges.shared().size() > MOST_TYPES_SOUGHT;
    SharedEdges.Visitor selected =
        (far, edge) -> {
          int neighbour = selection.number(far);
          if (neighbour != NONE && (!readsAll || edges.takes(view, edge))) {
            visitor.visit(neighbour, edge, way);
          }
        };
    if (readsAll) {
      view.visitSharedEdges(place, way == Direction.OUT, null, Ids.NULL, selected);
      return;
    }
    for (EdgeType type : edges.shared().values()) {
      view.visitSharedEdges(place, way == Direction.OUT, type, Ids.NULL, selected);
    }
  }

  /** The number of edges that each member has, in one direction, to other members or itself. */
  static int[] degrees(Subgraph graph, Direction direction) {
    int[] degrees = new int[graph.size];
    graph.forEachNode(
        view -> {
          var reader = new NeighbourReader(graph.selection, view, direction);
          return node -> degrees[node] = reader.gather(node, graph.members);
        });
    return degrees;
  }
}
