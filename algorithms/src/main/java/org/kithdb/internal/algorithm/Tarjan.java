package org.kithdb.internal.algorithm;

import org.agrona.collections.IntArrayList;
import org.kithdb.Direction;

/** Strongly connected components by Tarjan's algorithm, with a stack of its own for long paths. */
public final class Tarjan {
  private static final int ASSIGNED = Integer.MAX_VALUE;

  private final Subgraph graph;
  private final Csr edges;

  /** When a node was found, from 1, and {@link #ASSIGNED} once it has its component. */
  private final int[] found;

  /** The earliest unassigned node that it reaches, and at the end its component's root. */
  private final int[] low;

  private final int[] nextEdge;
  private final IntArrayList path = new IntArrayList();
  private final IntArrayList unassigned = new IntArrayList();
  private int clock;

  private Tarjan(Subgraph graph) {
    this.graph = graph;
    edges = Csr.of(graph, Direction.OUT, null);
    found = new int[graph.size];
    low = new int[graph.size];
    nextEdge = edges.starts.clone();
  }

  public static Groups components(Subgraph graph) {
    var search = new Tarjan(graph);
    for (int node = 0; node < graph.size; node++) {
      if (search.found[node] == 0) {
        search.explore(node);
      }
    }
    return new Groups(graph, search.low);
  }

  private void explore(int root) {
    enter(root);
    while (!path.isEmpty()) {
      int node = path.getInt(path.size() - 1);
      if (nextEdge[node] == edges.ends[node]) {
        leave(path.popInt());
      } else {
        int neighbour = edges.neighbours[nextEdge[node]++];
        if (found[neighbour] == 0) {
          enter(neighbour);
        } else {
          low[node] = Math.min(low[node], found[neighbour]);
        }
      }
    }
  }

  private void enter(int node) {
    graph.requireLive();
    found[node] = ++clock;
    low[node] = clock;
    path.pushInt(node);
    unassigned.pushInt(node);
  }

  private void leave(int node) {
    if (low[node] < found[node]) {
      int parent = path.getInt(path.size() - 1);
      low[parent] = Math.min(low[parent], low[node]);
      return;
    }
    int member;
    do {
      member = unassigned.popInt();
      found[member] = ASSIGNED;
      low[member] = node;
    } while (member != node);
  }
}
