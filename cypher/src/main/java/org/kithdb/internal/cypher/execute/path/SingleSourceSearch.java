package org.kithdb.internal.cypher.execute.path;

import org.kithdb.internal.cypher.runtime.IdIndex;
import org.kithdb.internal.cypher.runtime.LongList;
import org.kithdb.internal.search.BreadthFirstSearch;

/** A breadth-first search over ids, which later rows with the same source can go on with. */
final class SingleSourceSearch extends BreadthFirstSearch {
  static final int OUTSIDE = -1;

  final FilteredExpander expander;
  private final IdIndex nodes;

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
    resetLevels();
  }

  @Override
  public int size() {
    return nodes.size();
  }

  long node(int number) {
    return nodes.id(number);
  }

  boolean contains(long node) {
    return nodes.find(node) != IdIndex.ABSENT;
  }

  int distance(long node) {
    int number = nodes.find(node);
    return number == IdIndex.ABSENT ? OUTSIDE : depthOf(number);
  }

  @Override
  protected void expand(int number) {
    neighbours.size = 0;
    expander.from(nodes.id(number), neighbours, null);
    for (int i = 0; i < neighbours.size; i++) {
      nodes.add(neighbours.items[i]);
    }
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
