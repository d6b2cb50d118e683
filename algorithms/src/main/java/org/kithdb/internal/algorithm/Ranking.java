package org.kithdb.internal.algorithm;

import java.util.Arrays;
import java.util.function.IntToLongFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.kithdb.traverse.TopK;

/** Orders a subgraph's nodes by a score, with no object for each. */
public final class Ranking {
  private Ranking() {}

  /** The first {@code limit} members, or all: highest score first, then lowest number. */
  public static IntStream best(Subgraph graph, IntToLongFunction score, @Nullable Integer limit) {
    if (limit != null && limit <= TopK.MAX_ROWS) {
      TopK top = TopK.borrow(graph.selection.tx, limit);
      members(graph).forEach(node -> top.offer(score.applyAsLong(node), node, node));
      return IntStream.range(0, top.size()).map(top::row);
    }
    long[] scores = members(graph).mapToLong(score).sorted().toArray();
    // A score's place among the others fits in half a long, and equal scores find the same place.
    return members(graph)
        .mapToLong(
            node -> (long) -Arrays.binarySearch(scores, score.applyAsLong(node)) << 32 | node)
        .sorted()
        .limit(limit == null ? graph.count : limit)
        .mapToInt(placed -> (int) placed);
  }

  /**
   * As {@link #best}, for scores that are zero or more, whose bits are in the order of their
   * values.
   */
  public static IntStream best(Subgraph graph, double[] scores, @Nullable Integer limit) {
    return best(graph, node -> Double.doubleToLongBits(scores[node]), limit);
  }

  /** The first {@code limit} nodes of an order, or all. */
  public static IntStream first(int[] order, int count, @Nullable Integer limit) {
    return Arrays.stream(order, 0, limit == null ? count : Math.min(count, limit));
  }

  private static IntStream members(Subgraph graph) {
    return IntStream.range(0, graph.size).filter(node -> graph.members[node]);
  }
}
