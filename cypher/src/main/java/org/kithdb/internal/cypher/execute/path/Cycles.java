package org.kithdb.internal.cypher.execute.path;

import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.kithdb.internal.cypher.runtime.LongList;

/** Tells whether a chain that repeats no edge leads from a search's source back to it. */
final class Cycles {
  private final FilteredExpander back;
  private final boolean directed;
  private final LongList nodes = new LongList();
  private final LongList edges = new LongList();

  Cycles(FilteredExpander back, boolean directed) {
    this.back = back;
    this.directed = directed;
  }

  boolean exists(SingleSourceSearch search, int max) {
    if (directed && closes(search, max)) {
      return true;
    }
    // Every node of such a cycle is at most this far out.
    int depth = directed ? max - 1 : max / 2;
    while (search.depth() < depth && !search.isExhausted()) {
      search.advance(depth);
    }
    return directed ? closes(search, max) : joinsTwoBranches(search, max);
  }

  private boolean closes(SingleSourceSearch search, int max) {
    list(search.node(0));
    return Arrays.stream(nodes.items, 0, nodes.size)
        .anyMatch(last -> search.isWithin(last, max - 1));
  }

  /**
   * Each node belongs to the branch of the edge at the source by which it was first reached. An
   * edge between two branches closes a cycle, as does a loop at the source or a second edge to a
   * branch.
   */
  private boolean joinsTwoBranches(SingleSourceSearch search, int max) {
    long source = search.node(0);
    Map<Long, Long> branches = new HashMap<>();
    list(source);
    for (int i = 0; i < nodes.size; i++) {
      if (nodes.items[i] == source
          ? max >= 1
          : branches.put(nodes.items[i], edges.items[i]) != null && max >= 2) {
        return true;
      }
    }
    for (int number = 1;
        number < search.size() && 2L * search.distance(search.node(number)) < max;
        number++) {
      long node = search.node(number);
      Long branch = Objects.requireNonNull(branches.get(node));
      list(node);
      for (int i = 0; i < nodes.size; i++) {
        long other = nodes.items[i];
        Long theirs = other == source ? null : branches.putIfAbsent(other, branch);
        int distance = search.contains(other) ? search.distance(other) : search.distance(node) + 1;
        if (theirs != null
            && !theirs.equals(branch)
            && search.distance(node) + 1L + distance <= max) {
          return true;
        }
      }
    }
    return false;
  }

  private void list(long node) {
    nodes.size = 0;
    edges.size = 0;
    back.from(node, nodes, edges);
  }
}
