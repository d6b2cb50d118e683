package org.kithdb.internal.algorithm;

import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.stream.IntStream;
import org.kithdb.Direction;

/**
 * Weakly connected components, by a forest that all threads share. A node's parent is never above
 * it, so there are no cycles, and each root ends as its component's first node whoever won a race.
 */
public final class UnionFind {
  private final AtomicIntegerArray parents;

  private UnionFind(int size) {
    parents = new AtomicIntegerArray(IntStream.range(0, size).toArray());
  }

  public static Groups components(Subgraph graph) {
    var forest = new UnionFind(graph.size);
    graph.forEachNode(
        view -> {
          var reader = new NeighbourReader(graph.selection, view, Direction.OUT);
          return node -> {
            for (int i = 0, count = reader.gather(node, graph.members); i < count; i++) {
              forest.join(node, reader.neighbours[i]);
            }
          };
        });
    int[] roots = new int[graph.size];
    graph.forEachNode(_ -> node -> roots[node] = forest.root(node));
    return new Groups(graph, roots);
  }

  private void join(int left, int right) {
    while ((left = root(left)) != (right = root(right))) {
      int higher = Math.max(left, right);
      if (parents.compareAndSet(higher, higher, Math.min(left, right))) {
        return;
      }
    }
  }

  private int root(int node) {
    for (int parent; (parent = parents.get(node)) != node; ) {
      assert parent < node;
      int grandparent = parents.get(parent);
      if (grandparent != parent) {
        parents.compareAndSet(node, parent, grandparent);
      }
      node = grandparent;
    }
    return node;
  }
}
