package org.kithdb.traverse;

import static org.kithdb.ReadTx.NONE;

import java.util.Arrays;
import org.kithdb.ReadTx;
import org.kithdb.Scratch;

/**
 * For each node that a search has reached, a chain of links to the nodes that it was reached from.
 * The chain of any other node is left over from an earlier search.
 */
final class Parents {
  private static final Scratch<Parents> KIND = Scratch.of(Parents::new);

  private int[] first = {};
  private int[] next = {};
  private int[] parent = {};
  private int links;
  private int firstOfLevel;

  private Parents() {}

  static Parents borrow(ReadTx tx) {
    return tx.borrow(KIND);
  }

  void reset(int rowLimit, int root) {
    if (first.length < rowLimit) {
      first = new int[Capacity.above(rowLimit)];
    }
    first[root] = NONE;
    links = 0;
  }

  void startLevel() {
    firstOfLevel = links;
  }

  /** Records the first way to a node. */
  void addFirst(int node, int from) {
    link(node, from, NONE);
  }

  /** Records another way to a node, unless it is a longer one or a parallel edge. */
  void addAnother(int node, int from) {
    int latest = first[node];
    if (latest >= firstOfLevel && parent[latest] != from) {
      link(node, from, latest);
    }
  }

  private void link(int node, int from, int rest) {
    if (links == next.length) {
      next = Arrays.copyOf(next, Capacity.above(links));
      parent = Arrays.copyOf(parent, next.length);
    }
    assert rest < links && node != from;
    next[links] = rest;
    parent[links] = from;
    first[node] = links++;
  }

  int firstLink(int node) {
    return first[node];
  }

  int nextLink(int link) {
    return next[link];
  }

  int parent(int link) {
    return parent[link];
  }
}
