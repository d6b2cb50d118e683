package org.kithdb.internal.algorithm;

import static java.util.Objects.requireNonNull;

import java.util.HashSet;
import java.util.Set;
import org.agrona.collections.Int2ObjectHashMap;
import org.agrona.collections.IntArrayList;
import org.agrona.collections.IntHashSet;
import org.jspecify.annotations.Nullable;
import org.kithdb.error.LimitException;
import org.kithdb.internal.search.NodeQueue;

/**
 * Dijkstra's algorithm from two sets of nodes at once. Its memory follows the nodes that it
 * reaches, and it asks for a node's links at most once from each side.
 */
public final class TwoWayDijkstra {
  /** A node of each set. */
  public record Pair(int from, int to) {}

  /** The least known cost of reaching a node, and every node from which it is reached at that. */
  private static final class Label {
    double cost = Double.POSITIVE_INFINITY;
    @Nullable Step steps;
  }

  private record Step(int previous, @Nullable Step next) {}

  private static final int MOST_PAIRS = 1_000_000;

  private final Links links;
  private final Side forward = new Side();
  private final Side backward = new Side();

  /** The nodes that both sides reach, at {@link #least} in all. */
  private final IntHashSet meetings = new IntHashSet();

  private double least = Double.POSITIVE_INFINITY;

  /** Prepares a search between two sets of distinct nodes. */
  public TwoWayDijkstra(Links links, int[] from, int[] to) {
    this.links = links;
    forward.start(from, backward);
    backward.start(to, forward);
  }

  /** The least cost of a path between the sets, or infinity. */
  public double run() {
    // No path on which the sides have yet to meet costs as little as their next nodes together,
    // because every link costs something.
    while (forward.queue.leastCost() + backward.queue.leastCost() < least) {
      if (forward.queue.size() <= backward.queue.size()) {
        forward.leaveCheapest(backward);
      } else {
        backward.leaveCheapest(forward);
      }
    }
    return least;
  }

  /** Every pair that is joined at the cost that {@link #run} found. */
  public Set<Pair> pairs() {
    Set<Pair> pairs = new HashSet<>();
    for (int meeting : meetings) {
      IntArrayList ends = backward.origins(meeting);
      for (int start : forward.origins(meeting)) {
        ends.forEachInt(end -> pairs.add(new Pair(start, end)));
        if (pairs.size() > MOST_PAIRS) {
          throw new LimitException(
              "More than %,d pairs are equally close. Choose smaller sets.".formatted(MOST_PAIRS));
        }
      }
    }
    return pairs;
  }

  private void meet(int node, double total) {
    if (total < least) {
      least = total;
      meetings.clear();
    }
    if (total == least && Double.isFinite(total)) {
      meetings.add(node);
    }
  }

  /** The search from one set. */
  private final class Side {
    final NodeQueue queue = new NodeQueue();
    private final Int2ObjectHashMap<Label> labels = new Int2ObjectHashMap<>();

    void start(int[] nodes, Side other) {
      for (int node : nodes) {
        labels.computeIfAbsent(node, _ -> new Label()).cost = 0;
        queue.add(node, 0);
        meet(node, other.cost(node));
      }
    }

    void leaveCheapest(Side other) {
      double soFar = queue.leastCost();
      int node = queue.removeCheapest();
      if (soFar == cost(node)) {
        links.visit(node, (next, weight) -> relax(node, next, soFar + weight, other));
      }
    }

    /** The nodes of this side's set from which a cheapest path leads to a node. */
    IntArrayList origins(int end) {
      var origins = new IntArrayList();
      var seen = new IntHashSet();
      var pending = new IntArrayList();
      seen.add(end);
      pending.pushInt(end);
      while (!pending.isEmpty()) {
        int node = pending.popInt();
        Label label = requireNonNull(labels.get(node));
        if (label.cost == 0) {
          origins.addInt(node);
        }
        for (Step step = label.steps; step != null; step = step.next()) {
          if (seen.add(step.previous())) {
            pending.pushInt(step.previous());
          }
        }
      }
      return origins;
    }

    private void relax(int node, int next, double cost, Side other) {
      double rest = other.cost(next);
      if (cost + Math.min(rest, other.queue.leastCost()) > least) {
        return;
      }
      Label label = labels.computeIfAbsent(next, _ -> new Label());
      if (cost < label.cost) {
        label.cost = cost;
        label.steps = null;
        queue.add(next, cost);
        meet(next, cost + rest);
      }
      if (cost == label.cost) {
        label.steps = new Step(node, label.steps);
      }
    }

    private double cost(int node) {
      Label label = labels.get(node);
      return label == null ? Double.POSITIVE_INFINITY : label.cost;
    }
  }
}
