package org.kithdb.internal.algorithm;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.agrona.collections.IntArrayList;
import org.kithdb.Direction;
import org.kithdb.error.KithException;

/** A topological order by Kahn's algorithm, which takes the nodes that nothing else leads to. */
public final class Kahn {
  private Kahn() {}

  /** The edges on the longest path to each node. Throws if there is a cycle. */
  public static int[] depths(Subgraph graph, Direction direction) {
    Csr edges = Csr.of(graph, direction, null);
    int[] waiting = new int[graph.size];
    for (int neighbour : edges.neighbours) {
      waiting[neighbour]++;
    }
    var ready = new IntArrayList();
    IntStream.range(0, graph.size).filter(node -> waiting[node] == 0).forEach(ready::pushInt);
    int[] depths = new int[graph.size];
    while (!ready.isEmpty()) {
      graph.requireLive();
      int node = ready.popInt();
      for (int at = edges.starts[node]; at < edges.ends[node]; at++) {
        int next = edges.neighbours[at];
        depths[next] = Math.max(depths[next], depths[node] + 1);
        if (--waiting[next] == 0) {
          ready.pushInt(next);
        }
      }
    }
    if (Arrays.stream(waiting).anyMatch(count -> count > 0)) {
      throw new KithException(
          "%s is on a cycle, so there is no such order. Find the cycles with strong_components."
              .formatted(graph.selection.describe(onCycle(edges, waiting))));
    }
    return depths;
  }

  /** Each node that is left has a predecessor that is left, so a long walk back ends on a cycle. */
  private static int onCycle(Csr edges, int[] waiting) {
    int[] before = new int[edges.size];
    int node = 0;
    for (int left = 0; left < edges.size; left++) {
      for (int at = edges.starts[left]; waiting[left] > 0 && at < edges.ends[left]; at++) {
        before[edges.neighbours[at]] = left;
        node = left;
      }
    }
    for (int step = 0; step < edges.size; step++) {
      node = before[node];
    }
    return node;
  }
}
