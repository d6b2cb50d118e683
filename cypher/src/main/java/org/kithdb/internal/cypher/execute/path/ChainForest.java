package org.kithdb.internal.cypher.execute.path;

import java.util.Arrays;
import org.kithdb.internal.catalog.Ids;
import org.kithdb.internal.cypher.runtime.LongList;

/**
 * Chains that repeat no edge, as trees in which each extends its parent by one. Roots come first.
 */
final class ChainForest {
  private long[] ends = {};
  private long[] edges = {};
  private int[] parents = {};
  private int[] roots = {};
  private int[] lengths = {};
  private int[] ordered = {};
  private int size;
  private int rootCount;

  int size() {
    return size;
  }

  void clear() {
    size = 0;
    rootCount = 0;
  }

  long end(int chain) {
    return ends[chain];
  }

  int root(int chain) {
    return roots[chain];
  }

  int length(int chain) {
    return lengths[chain];
  }

  void addRoot(long node) {
    add(node, Ids.NULL, 0, rootCount++, 0);
  }

  /** Adds a chain, unless its parent has the edge already. */
  void extend(int parent, long edge, long end) {
    for (int chain = parent; chain >= rootCount; chain = parents[chain]) {
      if (edges[chain] == edge) {
        return;
      }
    }
    add(end, edge, parent, roots[parent], lengths[parent] + 1);
  }

  private void add(long end, long edge, int parent, int root, int length) {
    if (size == ends.length) {
      int capacity = 2 * size + 16;
      ends = Arrays.copyOf(ends, capacity);
      edges = Arrays.copyOf(edges, capacity);
      parents = Arrays.copyOf(parents, capacity);
      roots = Arrays.copyOf(roots, capacity);
      lengths = Arrays.copyOf(lengths, capacity);
    }
    ends[size] = end;
    edges[size] = edge;
    parents[size] = parent;
    roots[size] = root;
    lengths[size++] = length;
  }

  long[] copyEnds(int from, int to, LongList spare) {
    System.arraycopy(ends, from, spare.reserve(to - from), 0, to - from);
    return spare.items;
  }

  /** The chains by their roots, and otherwise in the order that they came. */
  int[] byRoot() {
    int[] next = new int[rootCount + 1];
    for (int chain = 0; chain < size; chain++) {
      next[roots[chain] + 1]++;
    }
    for (int root = 0; root < rootCount; root++) {
      next[root + 1] += next[root];
    }
    ordered = ordered.length < size ? new int[ends.length] : ordered;
    for (int chain = 0; chain < size; chain++) {
      ordered[next[roots[chain]]++] = chain;
    }
    return ordered;
  }
}
