package org.kithdb.internal.algorithm;

import java.util.concurrent.atomic.AtomicLongArray;
import org.jspecify.annotations.Nullable;
import org.kithdb.Direction;

/**
 * Counts each node's triangles. An edge is listed only at its end of lower degree, so each triangle
 * is found once, and among m edges no list is longer than the square root of 2m.
 */
public final class TriangleCount {
  private final Csr upward;

  /** If not null, a corner counts each direction in which its two neighbours are linked. */
  private final @Nullable Csr directed;

  private final AtomicLongArray counts;

  private TriangleCount(Subgraph graph, @Nullable Csr directed) {
    this.directed = directed;
    int[] degrees = NeighbourReader.degrees(graph, Direction.BOTH);
    upward =
        Csr.simple(
            graph,
            Direction.BOTH,
            null,
            (a, b) -> degrees[a] == degrees[b] ? a < b : degrees[a] < degrees[b]);
    counts = new AtomicLongArray(graph.size);
    graph.forEachNode(
        _ -> {
          long[] marks = new long[Math.ceilDiv(graph.size, Long.SIZE)];
          return node -> countFrom(node, marks);
        });
  }

  public static AtomicLongArray byNode(Subgraph graph) {
    return new TriangleCount(graph, null).counts;
  }

  /** The share of the possible links between each node's neighbours that exist. */
  public static double[] coefficients(Subgraph graph, boolean isDirected) {
    var triangles =
        new TriangleCount(graph, isDirected ? Csr.simple(graph, Direction.OUT, null) : null);
    Csr upward = triangles.upward;
    int[] degrees = new int[graph.size];
    for (int node = 0; node < graph.size; node++) {
      degrees[node] += upward.degree(node);
      for (int at = upward.starts[node]; at < upward.ends[node]; at++) {
        degrees[upward.neighbours[at]]++;
      }
    }
    double[] coefficients = new double[graph.size];
    for (int node = 0; node < graph.size; node++) {
      double possible = degrees[node] * (degrees[node] - 1.0) / (isDirected ? 1 : 2);
      coefficients[node] = degrees[node] < 2 ? 0 : triangles.counts.get(node) / possible;
    }
    return coefficients;
  }

  private void countFrom(int lowest, long[] marks) {
    int[] neighbours = upward.neighbours;
    int start = upward.starts[lowest];
    int end = upward.ends[lowest];
    for (int at = start; at < end; at++) {
      marks[neighbours[at] >>> 6] |= 1L << neighbours[at];
    }
    long ofLowest = 0;
    for (int at = start; at < end; at++) {
      int middle = neighbours[at];
      long ofMiddle = 0;
      for (int i = upward.starts[middle], last = upward.ends[middle]; i < last; i++) {
        int highest = neighbours[i];
        if ((marks[highest >>> 6] & 1L << highest) != 0) {
          ofLowest += links(middle, highest);
          ofMiddle += links(lowest, highest);
          counts.addAndGet(highest, links(lowest, middle));
        }
      }
      if (ofMiddle > 0) {
        counts.addAndGet(middle, ofMiddle);
      }
    }
    counts.addAndGet(lowest, ofLowest);
    for (int at = start; at < end; at++) {
      marks[neighbours[at] >>> 6] = 0;
    }
  }

  private int links(int a, int b) {
    return directed == null || directed.find(a, b) < 0 || directed.find(b, a) < 0 ? 1 : 2;
  }
}
