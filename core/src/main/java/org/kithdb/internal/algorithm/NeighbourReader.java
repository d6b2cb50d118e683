package org.kithdb.internal.algorithm;

import java.util.Arrays;
import org.kithdb.Direction;
import org.kithdb.EdgeCursor;
import org.kithdb.ReadTx;
import org.kithdb.internal.algorithm.Selection.Hop;
import org.kithdb.internal.algorithm.Selection.Part;

/** One thread's cursors on every hop of a selection, by part and then by hop. */
final class NeighbourReader {
  final Hop[][] hops;
  final EdgeCursor[][] cursors;

  /** What {@link #gather} last found. */
  int[] neighbours = new int[64];

  private final Selection selection;

  NeighbourReader(Selection selection, ReadTx view, Direction direction) {
    this.selection = selection;
    hops = selection.hops(direction);
    cursors = new EdgeCursor[hops.length][];
    for (int part = 0; part < hops.length; part++) {
      cursors[part] =
          Arrays.stream(hops[part]).map(l -> view.cursor(l.lists())).toArray(EdgeCursor[]::new);
    }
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
        if (count + n > neighbours.length) {
          neighbours = Arrays.copyOf(neighbours, count + n + count / 2);
        }
        int[] found = neighbours;
        for (int i = 0; i < n; i++) {
          int neighbour = first + edges.neighbour(i);
          found[count] = neighbour;
          count += members[neighbour] ? 1 : 0;
        }
      }
    }
    return count;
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
