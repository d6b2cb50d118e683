package org.kithdb.internal.algorithm;

import java.util.Arrays;
import org.kithdb.Direction;
import org.kithdb.error.LimitException;

/**
 * A copy of a subgraph with no directions, loops or parallel edges. A node's neighbours lie in
 * {@link #neighbours}, ascending, from {@code starts[node]} up to {@code ends[node]}.
 */
final class SimpleGraph {
  /** Which of a node's neighbours to list. */
  @FunctionalInterface
  interface Filter {
    boolean keeps(int node, int neighbour);
  }

  private static final int MOST_ENTRIES = Integer.MAX_VALUE - 16;

  final int[] starts;
  final int[] ends;
  final int[] neighbours;

  SimpleGraph(Subgraph graph, Filter filter) {
    starts = new int[graph.size];
    ends = new int[graph.size];
    graph.forEachNode(
        view -> {
          var reader = new NeighbourReader(graph.selection, view, Direction.BOTH);
          return node -> ends[node] = gather(graph, reader, node, filter);
        });
    int entries = 0;
    for (int node = 0; node < graph.size; node++) {
      if (ends[node] > MOST_ENTRIES - entries) {
        throw new LimitException(
            "This algorithm takes up to a billion edges. Choose fewer with label or edge.");
      }
      starts[node] = entries;
      entries += ends[node];
    }
    neighbours = new int[entries];
    graph.forEachNode(
        view -> {
          var reader = new NeighbourReader(graph.selection, view, Direction.BOTH);
          return node -> {
            int count = gather(graph, reader, node, filter);
            list(node, reader.neighbours, count);
          };
        });
  }

  private static int gather(Subgraph graph, NeighbourReader reader, int node, Filter filter) {
    int count = reader.gather(node, graph.members);
    int[] found = reader.neighbours;
    int kept = 0;
    for (int i = 0; i < count; i++) {
      if (found[i] != node && filter.keeps(node, found[i])) {
        found[kept++] = found[i];
      }
    }
    return kept;
  }

  private void list(int node, int[] found, int count) {
    Arrays.sort(found, 0, count);
    int end = starts[node];
    for (int i = 0; i < count; i++) {
      if (i == 0 || found[i] != found[i - 1]) {
        neighbours[end++] = found[i];
      }
    }
    ends[node] = end;
  }

  int degree(int node) {
    return ends[node] - starts[node];
  }
}
