package org.kithdb.internal.algorithm;

import java.util.Arrays;
import org.kithdb.Direction;
import org.kithdb.EdgeCursor;
import org.kithdb.ReadTx;
import org.kithdb.internal.algorithm.Selection.Lane;
import org.kithdb.internal.algorithm.Selection.Part;

/** One thread's cursors on every lane of a selection, by part and then by lane. */
final class Walker {
  final Lane[][] lanes;
  final EdgeCursor[][] cursors;

  /** What {@link #gather} last found. */
  int[] neighbours = new int[64];

  private final Selection selection;

  Walker(Selection selection, ReadTx view, Direction direction) {
    this.selection = selection;
    lanes = selection.lanes(direction);
    cursors = new EdgeCursor[lanes.length][];
    for (int part = 0; part < lanes.length; part++) {
      cursors[part] =
          Arrays.stream(lanes[part]).map(l -> view.cursor(l.lists())).toArray(EdgeCursor[]::new);
    }
  }

  /** Puts the far end of each of a node's edges in {@link #neighbours}, if it is a member. */
  int gather(int node, boolean[] members) {
    Part part = selection.partOf(node);
    Lane[] leaving = lanes[part.index()];
    int count = 0;
    for (int lane = 0; lane < leaving.length; lane++) {
      int first = leaving[lane].to().first();
      EdgeCursor edges = cursors[part.index()][lane];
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
          var walker = new Walker(graph.selection, view, direction);
          return node -> degrees[node] = walker.gather(node, graph.members);
        });
    return degrees;
  }
}
