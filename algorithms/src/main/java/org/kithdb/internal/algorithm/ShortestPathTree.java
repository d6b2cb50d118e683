package org.kithdb.internal.algorithm;

import static org.kithdb.ReadTx.NONE;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The shortest paths from one node, breadth first or by Dijkstra's algorithm. It can be grown again
 * and again, at a cost that follows what each search reaches. For one thread.
 */
public final class ShortestPathTree {
  private static final int NODES_BETWEEN_CHECKS = 1 << 12;

  /** Infinite for a node that was not reached. */
  public final double[] distances;

  /** The nodes that were reached, nearest first. */
  public final int[] order;

  final int[] parents;
  private final Subgraph graph;
  private final Csr edges;
  private final @Nullable IndexedHeap heap;
  private int reached;

  public ShortestPathTree(Subgraph graph, Csr edges) {
    this.graph = graph;
    this.edges = edges;
    distances = new double[edges.size];
    Arrays.fill(distances, Double.POSITIVE_INFINITY);
    order = new int[edges.size];
    parents = new int[edges.size];
    heap = edges.weights == null ? null : new IndexedHeap(distances);
  }

  public int reached() {
    return reached;
  }

  public void growFrom(int source) {
    grow(source, NONE, null);
  }

  /** Stops at {@code goal}, if it has one, and follows only the edges that {@code open} keeps. */
  void grow(int source, int goal, Csr.@Nullable Filter open) {
    for (int i = 0; i < reached; i++) {
      distances[order[i]] = Double.POSITIVE_INFINITY;
    }
    distances[source] = 0;
    parents[source] = NONE;
    reached = 0;
    if (heap == null) {
      breadthFirst(source, goal, open);
    } else {
      cheapestFirst(source, goal, open, heap);
    }
  }

  private void breadthFirst(int source, int goal, Csr.@Nullable Filter open) {
    order[reached++] = source;
    for (int next = 0; next < reached && order[next] != goal; next++) {
      int node = order[next];
      requireLive(next);
      for (int at = edges.starts[node], end = edges.ends[node]; at < end; at++) {
        int neighbour = edges.neighbours[at];
        if (distances[neighbour] == Double.POSITIVE_INFINITY
            && (open == null || open.keeps(node, neighbour))) {
          distances[neighbour] = distances[node] + 1;
          parents[neighbour] = node;
          order[reached++] = neighbour;
        }
      }
    }
  }

  private void cheapestFirst(int source, int goal, Csr.@Nullable Filter open, IndexedHeap queue) {
    boolean arrived = false;
    // What is still queued at the goal is listed too, so that the next search clears it.
    for (queue.offer(source); !queue.isEmpty(); ) {
      int node = queue.poll();
      requireLive(reached);
      order[reached++] = node;
      arrived |= node == goal;
      for (int at = edges.starts[node]; !arrived && at < edges.ends[node]; at++) {
        int neighbour = edges.neighbours[at];
        double distance = distances[node] + edges.weight(at);
        if (distance < distances[neighbour] && (open == null || open.keeps(node, neighbour))) {
          distances[neighbour] = distance;
          parents[neighbour] = node;
          queue.offer(neighbour);
        }
      }
    }
  }

  private void requireLive(int visited) {
    if (visited % NODES_BETWEEN_CHECKS == 0) {
      graph.requireLive();
    }
  }
}
