package org.kithdb.internal.cypher.graph;

import java.util.AbstractList;

/** Stands for a chain's list of edges, where the planner knows that only its size is read. */
public final class UnreadEdges extends AbstractList<Boolean> {
  private final int size;

  public UnreadEdges(int size) {
    this.size = size;
  }

  @Override
  public Boolean get(int index) {
    return true;
  }

  @Override
  public int size() {
    return size;
  }
}
