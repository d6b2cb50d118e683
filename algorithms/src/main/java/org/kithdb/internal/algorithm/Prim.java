package org.kithdb.internal.algorithm;

import static org.kithdb.ReadTx.NONE;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import org.kithdb.Direction;

/** A spanning forest by Prim's algorithm. Each tree grows from its first node. */
public final class Prim {
  /** The members, each after its parent. */
  public final int[] order;

  /** {@link org.kithdb.ReadTx#NONE} at a root. */
  public final int[] parents;

  /** The weight of the edge to a node's parent, negated if the heaviest are wanted. */
  private final double[] costs;

  private final double sign;

  public Prim(Subgraph graph, @Nullable String weight, boolean heaviest) {
    Csr links = Csr.of(graph, Direction.BOTH, weight);
    sign = heaviest ? -1 : 1;
    order = new int[graph.count];
    parents = new int[graph.size];
    Arrays.fill(parents, NONE);
    costs = new double[graph.size];
    boolean[] spanned = new boolean[graph.size];
    var queue = new IndexedHeap(costs);
    int count = 0;
    for (int root = 0; root < graph.size; root++) {
      if (graph.has(root) && !spanned[root]) {
        queue.offer(root);
      }
      while (!queue.isEmpty()) {
        graph.requireLive();
        int node = queue.poll();
        spanned[node] = true;
        order[count++] = node;
        for (int at = links.starts[node]; at < links.ends[node]; at++) {
          int next = links.neighbours[at];
          double cost = sign * links.weight(at);
          if (!spanned[next] && (parents[next] == NONE || cost < costs[next])) {
            parents[next] = node;
            costs[next] = cost;
            queue.offer(next);
          }
        }
      }
    }
  }

  /** The weight of the edge to a node's parent, or 0 at a root. */
  public double weight(int node) {
    return parents[node] == NONE ? 0 : sign * costs[node];
  }
}
