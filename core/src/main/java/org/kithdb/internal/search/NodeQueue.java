package org.kithdb.internal.search;

import java.util.Arrays;

/** A binary heap of nodes, cheapest first. A node may be in it more than once. */
public final class NodeQueue {
  private double[] costs = {};
  private int[] nodes = {};
  private int size;

  public void clear() {
    size = 0;
  }

  public boolean isEmpty() {
    return size == 0;
  }

  public int size() {
    return size;
  }

  /** The cost of the cheapest node; infinity if there is none. */
  public double leastCost() {
    return size == 0 ? Double.POSITIVE_INFINITY : costs[0];
  }

  public void add(int node, double cost) {
    if (size == nodes.length) {
      nodes = Arrays.copyOf(nodes, size + size / 4 + 16);
      costs = Arrays.copyOf(costs, nodes.length);
    }
    int at = size++;
    while (at > 0 && cost < costs[(at - 1) / 2]) {
      move((at - 1) / 2, at);
      at = (at - 1) / 2;
    }
    nodes[at] = node;
    costs[at] = cost;
  }

  public int removeCheapest() {
    assert size > 0;
    int cheapest = nodes[0];
    int last = --size;
    int at = 0;
    while (at < size / 2) {
      int child = 2 * at + 1;
      if (child + 1 < size && costs[child + 1] < costs[child]) {
        child++;
      }
      if (costs[last] <= costs[child]) {
        break;
      }
      move(child, at);
      at = child;
    }
    move(last, at);
    return cheapest;
  }

  private void move(int from, int to) {
    nodes[to] = nodes[from];
    costs[to] = costs[from];
  }
}
