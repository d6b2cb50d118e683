package org.kithdb.internal.algorithm;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import org.kithdb.Direction;
import org.kithdb.error.LimitException;

/**
 * A copy of a subgraph's edges in compressed sparse rows. A node's neighbours lie in {@link
 * #neighbours} from {@code starts[node]} up to {@code ends[node]}.
 */
public final class Csr {
  /** Which of a node's neighbours to list. */
  @FunctionalInterface
  interface Filter {
    boolean keeps(int node, int neighbour);
  }

  private static final int MOST_ENTRIES = Integer.MAX_VALUE - 16;

  final int size;
  final int[] starts;
  final int[] ends;
  final int[] neighbours;

  /** Beside the neighbours, or null if each edge weighs 1. */
  final double @Nullable [] weights;

  /** Has room for as many edges at each node as {@code degrees} says, and none yet. */
  Csr(int[] degrees, boolean isWeighted) {
    size = degrees.length;
    starts = new int[size];
    int entries = 0;
    for (int node = 0; node < size; node++) {
      if (degrees[node] > MOST_ENTRIES - entries) {
        throw new LimitException(
            "This algorithm takes up to a billion edges. Choose fewer with label or edge.");
      }
      starts[node] = entries;
      entries += degrees[node];
    }
    ends = starts.clone();
    neighbours = new int[entries];
    weights = isWeighted ? new double[entries] : null;
  }

  /** Every edge, with loops and parallel ones. */
  public static Csr of(Subgraph graph, Direction direction, @Nullable String weight) {
    var copy = new Csr(NeighbourReader.degrees(graph, direction), weight != null);
    graph.forEachNode(
        view -> {
          var reader = new NeighbourReader(graph.selection, view, direction);
          return weight == null
              ? node -> copy.list(node, reader, reader.gather(node, graph.members))
              : node ->
                  reader.visit(
                      node,
                      (neighbour, edge, _) -> {
                        if (graph.members[neighbour]) {
                          copy.add(node, neighbour, Weights.require(view, edge, weight));
                        }
                      });
        });
    return copy;
  }

  /** With no loops, the lightest of parallel edges, and each node's neighbours ascending. */
  public static Csr simple(Subgraph graph, Direction direction, @Nullable String weight) {
    return simple(graph, direction, weight, (_, _) -> true);
  }

  static Csr simple(Subgraph graph, Direction direction, @Nullable String weight, Filter filter) {
    Csr copy = of(graph, direction, weight);
    graph.forEachNode(
        _ ->
            node -> {
              copy.keep(node, filter);
              copy.sort(node);
              copy.dropRepeats(node);
            });
    return copy;
  }

  /** The same edges, each pointing the other way. */
  Csr reversed() {
    int[] degrees = new int[size];
    for (int node = 0; node < size; node++) {
      for (int at = starts[node]; at < ends[node]; at++) {
        degrees[neighbours[at]]++;
      }
    }
    var reversed = new Csr(degrees, weights != null);
    for (int node = 0; node < size; node++) {
      for (int at = starts[node]; at < ends[node]; at++) {
        reversed.add(neighbours[at], node, weight(at));
      }
    }
    return reversed;
  }

  int degree(int node) {
    return ends[node] - starts[node];
  }

  double weight(int at) {
    return weights == null ? 1 : weights[at];
  }

  /** Where a simple copy has the edge between two nodes, or a negative number. */
  int find(int node, int neighbour) {
    return Arrays.binarySearch(neighbours, starts[node], ends[node], neighbour);
  }

  void add(int node, int neighbour, double weight) {
    put(ends[node]++, neighbour, weight);
  }

  private void put(int at, int neighbour, double weight) {
    neighbours[at] = neighbour;
    if (weights != null) {
      weights[at] = weight;
    }
  }

  private void list(int node, NeighbourReader reader, int count) {
    System.arraycopy(reader.neighbours, 0, neighbours, starts[node], count);
    ends[node] += count;
  }

  private void keep(int node, Filter filter) {
    int end = starts[node];
    for (int at = end; at < ends[node]; at++) {
      if (neighbours[at] != node && filter.keeps(node, neighbours[at])) {
        put(end++, neighbours[at], weight(at));
      }
    }
    ends[node] = end;
  }

  private void sort(int node) {
    int start = starts[node];
    if (weights == null) {
      Arrays.sort(neighbours, start, ends[node]);
      return;
    }
    double[] before = Arrays.copyOfRange(weights, start, ends[node]);
    long[] order = new long[before.length];
    Arrays.setAll(order, i -> (long) neighbours[start + i] << Integer.SIZE | i);
    Arrays.sort(order);
    for (int i = 0; i < order.length; i++) {
      put(start + i, (int) (order[i] >>> Integer.SIZE), before[(int) order[i]]);
    }
  }

  private void dropRepeats(int node) {
    int end = starts[node];
    for (int at = end; at < ends[node]; at++) {
      if (end == starts[node] || neighbours[at] != neighbours[end - 1]) {
        put(end++, neighbours[at], weight(at));
      } else if (weight(at) < weight(end - 1)) {
        put(end - 1, neighbours[at], weight(at));
      }
    }
    ends[node] = end;
  }
}
