package org.kithdb.internal.cypher.execute.path;

import org.jspecify.annotations.Nullable;
import org.kithdb.internal.cypher.runtime.IdIndex;
import org.kithdb.internal.cypher.runtime.LongList;
import org.kithdb.internal.cypher.runtime.NodeSet;
import org.kithdb.internal.search.BreadthFirstSearch;

/** A breadth-first search over ids, which later rows with the same source can go on with. */
final class SingleSourceSearch extends BreadthFirstSearch {
  static final int OUTSIDE = -1;

  /** So many nodes of the frontier are expanded together. */
  private static final int GROUP = 64;

  final FilteredExpander expander;
  private final NodeSet nodes;
  private final LongList group = new LongList();
  private final LongList neighbours = new LongList();

  /** The numbers of the first nodes. Few searches are asked for distances, so it lags behind. */
  private @Nullable IdIndex numbers;

  private int frontierEnd;
  private long writesSeen;

  SingleSourceSearch(FilteredExpander expander) {
    this.expander = expander;
    nodes = NodeSet.borrow(expander.frame);
  }

  /** Moves the source, and returns whether it could keep what it had found. */
  boolean startFrom(long source) {
    long writes = expander.frame.graph.writes();
    if (nodes.size() > 0 && node(0) == source && writes == writesSeen && expander.isStable()) {
      return true;
    }
    restart(source);
    writesSeen = writes;
    return false;
  }

  void restart(long source) {
    nodes.clear();
    nodes.add(source);
    if (numbers != null) {
      numbers.clear();
    }
    resetLevels();
  }

  @Override
  public int size() {
    return nodes.size();
  }

  long node(int number) {
    return nodes.members()[number];
  }

  /** The nodes by their numbers, until the search advances. */
  long[] nodes() {
    return nodes.members();
  }

  boolean contains(long node) {
    return nodes.contains(node);
  }

  boolean isWithin(long node, int distance) {
    return contains(node) && (depth() <= distance || distance(node) <= distance);
  }

  int distance(long node) {
    if (!contains(node)) {
      return OUTSIDE;
    }
    if (node == node(0)) {
      return 0;
    }
    numbers = numbers == null ? IdIndex.borrow(expander.frame) : numbers;
    int number = numbers.find(node);
    while (number == IdIndex.ABSENT) {
      long next = node(numbers.size());
      int added = numbers.add(next);
      number = next == node ? added : IdIndex.ABSENT;
    }
    return depthOf(number);
  }

  @Override
  protected void expand(int number) {
    int place = number - frontierStart();
    frontierEnd = place == 0 ? size() : frontierEnd;
    if (place % GROUP == 0) {
      for (start(number, frontierEnd); expander.nextNeighbours(neighbours); ) {
        nodes.addAll(neighbours.items, neighbours.size);
      }
    }
  }

  private void start(int first, int end) {
    int count = Math.min(GROUP, end - first);
    System.arraycopy(nodes.members(), first, group.reserve(count), 0, count);
    expander.start(group.items, count);
  }

  /** Whether the next level would meet another search. */
  boolean borders(SingleSourceSearch other) {
    for (int number = frontierStart(); number < size(); number += GROUP) {
      for (start(number, size()); expander.nextNeighbours(neighbours); ) {
        for (int i = 0; i < neighbours.size; i++) {
          if (other.contains(neighbours.items[i])) {
            return true;
          }
        }
      }
    }
    return false;
  }

  /** Advances until it has visited a node, or can go no further. */
  boolean advanceTo(long node, int most) {
    while (!contains(node)) {
      if (!advance(most)) {
        return false;
      }
    }
    return true;
  }
}
