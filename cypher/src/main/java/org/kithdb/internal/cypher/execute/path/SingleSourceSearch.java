package org.kithdb.internal.cypher.execute.path;

import java.util.Arrays;
import org.kithdb.internal.cypher.runtime.IdIndex;
import org.kithdb.internal.cypher.runtime.LongList;

/** The nodes within some distance of a source, nearest first. It grows a level at a time. */
final class SingleSourceSearch {
  static final int OUTSIDE = -1;

  final FilteredExpander expander;
  private final IdIndex nodes;

  /** Where each level starts among the nodes. */
  private final LongList levels = new LongList();

  private final LongList neighbours = new LongList();
  private long writesSeen;

  SingleSourceSearch(FilteredExpander expander) {
    this.expander = expander;
    nodes = IdIndex.borrow(expander.frame);
  }

  /** Moves the source, and returns whether it could keep what it had found. */
  boolean startFrom(long source) {
    long writes = expander.frame.graph.writes();
    if (nodes.size() > 0 && nodes.id(0) == source && writes == writesSeen && expander.isStable()) {
      return true;
    }
    restart(source);
    writesSeen = writes;
    return false;
  }

  void restart(long source) {
    nodes.clear();
    nodes.add(source);
    levels.size = 0;
    levels.add(0);
  }

  int depth() {
    return levels.size - 1;
  }

  int size() {
    return nodes.size();
  }

  long node(int number) {
    return nodes.id(number);
  }

  /** The number of the first node of the outermost level. */
  int frontierStart() {
    return (int) levels.items[depth()];
  }

  int frontierSize() {
    return size() - frontierStart();
  }

  boolean contains(long node) {
    return nodes.find(node) != IdIndex.ABSENT;
  }

  int distance(long node) {
    int number = nodes.find(node);
    if (number == IdIndex.ABSENT) {
      return OUTSIDE;
    }
    // Only the last level can be empty, so no two start alike.
    int level = Arrays.binarySearch(levels.items, 0, levels.size, number);
    return level >= 0 ? level : -level - 2;
  }

  /**
   * Adds a level unless the depth is {@code most} or the frontier is empty. Returns whether it did.
   */
  boolean grow(int most) {
    if (depth() >= most || frontierSize() == 0) {
      return false;
    }
    int end = size();
    for (int number = frontierStart(); number < end; number++) {
      neighbours.size = 0;
      expander.from(nodes.id(number), neighbours, null);
      for (int i = 0; i < neighbours.size; i++) {
        nodes.add(neighbours.items[i]);
      }
    }
    levels.add(end);
    return true;
  }

  /** Whether the next level would meet another search. */
  boolean borders(SingleSourceSearch other) {
    for (int number = frontierStart(); number < size(); number++) {
      neighbours.size = 0;
      expander.from(nodes.id(number), neighbours, null);
      for (int i = 0; i < neighbours.size; i++) {
        if (other.contains(neighbours.items[i])) {
          return true;
        }
      }
    }
    return false;
  }

  /** Grows until it holds a node, or can grow no more. */
  boolean growTo(long node, int most) {
    while (!contains(node)) {
      if (!grow(most)) {
        return false;
      }
    }
    return true;
  }
}
