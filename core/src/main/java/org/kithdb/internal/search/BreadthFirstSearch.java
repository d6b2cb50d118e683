package org.kithdb.internal.search;

import java.util.Arrays;

/**
 * A breadth-first search that goes a level at a time. Nodes are numbered in the order that they are
 * first visited, so each level is a range of numbers, and the visited set doubles as the queue. The
 * last level is the frontier.
 *
 * <p>A subclass holds the visited set and reads the edges. It is called once for each node, so the
 * loop over edges stays its own, and specific to its kind of id.
 */
public abstract class BreadthFirstSearch {
  /** The number of each level's first node. */
  private int[] levelStarts = new int[8];

  private int depth;

  /** How many nodes have been visited, with the source, which is number 0. */
  public abstract int size();

  /** Visits each neighbour of a node of the frontier, unless it has been visited. */
  protected abstract void expand(int number);

  /** Starts again, once the source is the only visited node. */
  protected final void resetLevels() {
    assert size() == 1 : size();
    depth = 0;
  }

  /** The frontier's distance from the source. */
  public final int depth() {
    return depth;
  }

  /** The number of the frontier's first node. */
  public final int frontierStart() {
    return levelStarts[depth];
  }

  public final int frontierSize() {
    return size() - frontierStart();
  }

  /** Whether the search has nowhere left to go. */
  public final boolean isExhausted() {
    return frontierSize() == 0;
  }

  /** A visited node's distance from the source. */
  public final int depthOf(int number) {
    assert number >= 0 && number < size() : number;
    // Only the last level can be empty, so no two start alike.
    int level = Arrays.binarySearch(levelStarts, 0, depth + 1, number);
    return level >= 0 ? level : -level - 2;
  }

  /**
   * Adds a level, which may be empty, and returns true. Returns false instead if the search is
   * exhausted or has reached {@code maxDepth}.
   */
  public final boolean advance(int maxDepth) {
    if (depth >= maxDepth || isExhausted()) {
      return false;
    }
    int end = size();
    for (int number = frontierStart(); number < end; number++) {
      expand(number);
    }
    assert size() >= end : "the visited set shrank";
    if (++depth == levelStarts.length) {
      levelStarts = Arrays.copyOf(levelStarts, 2 * depth);
    }
    levelStarts[depth] = end;
    return true;
  }

  /** Takes back an advance that visited nothing, so that the frontier can be expanded again. */
  protected final void dropEmptyLevel() {
    assert depth > 0 && isExhausted();
    depth--;
  }
}
