package org.kithdb.internal.cypher.execute.path;

import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.kithdb.internal.cypher.runtime.LongList;

/** Tells whether a chain that repeats no edge leads from a ball's centre back to it. */
final class Cycles {
  private final Steps back;
  private final boolean directed;
  private final LongList nodes = new LongList();
  private final LongList edges = new LongList();

  Cycles(Steps back, boolean directed) {
    this.back = back;
    this.directed = directed;
  }

  boolean exists(Ball ball, int max) {
    // Every node of such a cycle is at most this far out.
    int radius = directed ? max - 1 : max / 2;
    while (ball.radius() < radius && ball.rimSize() > 0) {
      ball.grow(radius);
    }
    return directed ? closes(ball, max) : joinsTwoBranches(ball, max);
  }

  private boolean closes(Ball ball, int max) {
    list(ball.node(0));
    return Arrays.stream(nodes.items, 0, nodes.size)
        .anyMatch(last -> ball.contains(last) && ball.distance(last) < max);
  }

  /**
   * Each node belongs to the branch of the edge at the centre by which it was first reached. An
   * edge between two branches closes a cycle, as does a loop at the centre or a second edge to a
   * branch.
   */
  private boolean joinsTwoBranches(Ball ball, int max) {
    long centre = ball.node(0);
    Map<Long, Long> branches = new HashMap<>();
    list(centre);
    for (int i = 0; i < nodes.size; i++) {
      if (nodes.items[i] == centre
          ? max >= 1
          : branches.put(nodes.items[i], edges.items[i]) != null && max >= 2) {
        return true;
      }
    }
    for (int number = 1;
        number < ball.size() && 2L * ball.distance(ball.node(number)) < max;
        number++) {
      long node = ball.node(number);
      Long branch = Objects.requireNonNull(branches.get(node));
      list(node);
      for (int i = 0; i < nodes.size; i++) {
        long other = nodes.items[i];
        Long theirs = other == centre ? null : branches.putIfAbsent(other, branch);
        int distance = ball.contains(other) ? ball.distance(other) : ball.distance(node) + 1;
        if (theirs != null
            && !theirs.equals(branch)
            && ball.distance(node) + 1L + distance <= max) {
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
