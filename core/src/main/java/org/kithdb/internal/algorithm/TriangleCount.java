package org.kithdb.internal.algorithm;

import java.util.concurrent.atomic.AtomicLongArray;
import org.kithdb.Direction;

/**
 * Counts each node's triangles. An edge is listed only at its end of lower degree, so each triangle
 * is found once, and among m edges no list is longer than the square root of 2m.
 */
public final class TriangleCount {
  private final SimpleGraph upward;
  private final AtomicLongArray counts;

  private TriangleCount(Subgraph graph) {
    int[] degrees = NeighbourReader.degrees(graph, Direction.BOTH);
    upward =
        new SimpleGraph(
            graph, (a, b) -> degrees[a] == degrees[b] ? a < b : degrees[a] < degrees[b]);
    counts = new AtomicLongArray(graph.size);
  }

  public static AtomicLongArray byNode(Subgraph graph) {
    var triangles = new TriangleCount(graph);
    graph.forEachNode(_ -> triangles::countFrom);
    return triangles.counts;
  }

  private void countFrom(int lowest) {
    long total = 0;
    for (int at = upward.starts[lowest]; at < upward.ends[lowest]; at++) {
      int middle = upward.neighbours[at];
      int closed = creditShared(lowest, middle);
      if (closed > 0) {
        counts.addAndGet(middle, closed);
        total += closed;
      }
    }
    counts.addAndGet(lowest, total);
  }

  /** Adds a triangle to each node that is in both lists, and returns how many there are. */
  private int creditShared(int left, int right) {
    int[] neighbours = upward.neighbours;
    int shared = 0;
    int i = upward.starts[left];
    int j = upward.starts[right];
    for (int leftEnd = upward.ends[left], rightEnd = upward.ends[right];
        i < leftEnd && j < rightEnd; ) {
      int a = neighbours[i];
      int b = neighbours[j];
      if (a == b) {
        counts.incrementAndGet(a);
        shared++;
      }
      i += a <= b ? 1 : 0;
      j += b <= a ? 1 : 0;
    }
    return shared;
  }
}
