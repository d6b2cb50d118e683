package org.kithdb.traverse;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.kithdb.EdgeCursor;
import org.kithdb.ReadTx;
import org.kithdb.Scratch;
import org.kithdb.internal.search.NodeQueue;
import org.kithdb.schema.Adjacency;
import org.kithdb.schema.NodeTable;

/**
 * Finds the least cost of a path between two sets of nodes, and the pairs that are so close, by
 * Dijkstra's algorithm from both sets at once.
 *
 * {@snippet :
 * ClosestPairs search = ClosestPairs.over(tx, roads.out(), road -> tx.getInt(km, road.edge()));
 * double distance = search.find(depots, shops);
 * for (ClosestPairs.Pair pair : search.pairs()) report(pair.from(), pair.to());
 * }
 *
 * <p>Every edge must be listed at both its ends, at the same cost, as an undirected relation's are.
 * For one-way edges, or for the nodes along the way, use {@link CheapestPath}.
 */
public final class ClosestPairs {
  /**
   * The ends of a path.
   *
   * @param from the end towards the first set
   * @param to the end towards the second
   */
  public record Pair(int from, int to) {}

  private static final Scratch<Side> SIDE = Scratch.of(Side::new);

  /** The search from one set. */
  private static final class Side {
    final NodeQueue queue = new NodeQueue();

    /** The least known cost of reaching each node, or infinity. */
    double[] costs = {};

    int[] reached = {};
    int reachedCount;

    void reset(int rowLimit) {
      if (costs.length < rowLimit) {
        costs = new double[Capacity.above(rowLimit)];
        reached = new int[costs.length];
        Arrays.fill(costs, Double.POSITIVE_INFINITY);
        reachedCount = 0;
      }
      while (reachedCount > 0) {
        costs[reached[--reachedCount]] = Double.POSITIVE_INFINITY;
      }
      queue.clear();
    }

    void offer(int node, double cost) {
      if (cost < costs[node]) {
        if (Double.isInfinite(costs[node])) {
          reached[reachedCount++] = node;
        }
        costs[node] = cost;
        queue.add(node, cost);
      }
    }
  }

  private final ReadTx tx;
  private final NodeTable table;
  private final EdgeCursor edges;
  private final ToDoubleFunction<EdgeCursor> edgeCost;
  private final Side forward;
  private final Side backward;
  private final RowSet retraced;

  /**
   * Where the searches have met at the least cost so far: on an edge, or on a node of both sets.
   */
  private final List<Pair> meetings = new ArrayList<>();

  private double least = Double.POSITIVE_INFINITY;

  private ClosestPairs(ReadTx tx, Adjacency adjacency, ToDoubleFunction<EdgeCursor> edgeCost) {
    this.tx = tx;
    this.edgeCost = edgeCost;
    table = adjacency.neighbours();
    edges = tx.cursor(adjacency);
    forward = tx.borrow(SIDE);
    backward = tx.borrow(SIDE);
    retraced = RowSet.borrow(tx, table);
  }

  /**
   * Prepares searches along lists that stay within one table. {@code edgeCost} reads the entry that
   * a cursor is on, without moving it, and returns more than zero; infinity closes the edge.
   */
  public static ClosestPairs over(
      ReadTx tx, Adjacency adjacency, ToDoubleFunction<EdgeCursor> edgeCost) {
    return new ClosestPairs(tx, adjacency, edgeCost);
  }

  /**
   * The least cost of getting from any node of one set to any of the other: zero if they overlap,
   * and infinity if there is no way. Rows that hold no node are ignored.
   */
  public double find(int[] from, int[] to) {
    least = Double.POSITIVE_INFINITY;
    meetings.clear();
    retraced.reset(tx.rowLimit(table));
    start(forward, from);
    start(backward, to);
    for (int i = 0; i < forward.reachedCount; i++) {
      int node = forward.reached[i];
      if (backward.costs[node] == 0) {
        meet(node, node, 0);
      }
    }
    while (leastUnseen() < least) {
      advance();
    }
    return least;
  }

  /**
   * Every pair that is joined at the cost last found, in no order. Sums are compared exactly, so
   * ties are dependable only between whole costs.
   */
  public Set<Pair> pairs() {
    var pairs = new HashSet<Pair>();
    while (!meetings.isEmpty() && leastUnseen() <= least) {
      advance();
    }
    for (Pair meeting : meetings) {
      int[] ends = origins(backward, meeting.to());
      for (int start : origins(forward, meeting.from())) {
        for (int end : ends) {
          pairs.add(new Pair(start, end));
        }
      }
    }
    return pairs;
  }

  private void start(Side side, int[] nodes) {
    side.reset(tx.rowLimit(table));
    for (int node : nodes) {
      if (tx.exists(table, node)) {
        side.offer(node, 0);
      }
    }
  }

  /** No path on which the searches have yet to meet costs less. */
  private double leastUnseen() {
    return forward.queue.leastCost() + backward.queue.leastCost();
  }

  private void advance() {
    if (forward.queue.size() <= backward.queue.size()) {
      leaveCheapest(forward, backward);
    } else {
      leaveCheapest(backward, forward);
    }
  }

  private void leaveCheapest(Side side, Side other) {
    double soFar = side.queue.leastCost();
    int node = side.queue.removeCheapest();
    if (soFar > side.costs[node]) {
      return;
    }
    double leastRest = other.queue.leastCost();
    for (edges.seek(node); edges.next(); ) {
      double cost = soFar + costFrom(node);
      int next = edges.neighbour();
      double total = cost + other.costs[next];
      if (total <= least && Double.isFinite(total)) {
        meet(side == forward ? node : next, side == forward ? next : node, total);
        side.offer(next, cost);
      } else if (cost + leastRest <= least) {
        side.offer(next, cost);
      }
    }
  }

  private void meet(int from, int to, double total) {
    if (total < least) {
      least = total;
      meetings.clear();
    }
    meetings.add(new Pair(from, to));
  }

  /** The nodes of a side's set from which a cheapest path leads to a node. */
  private int[] origins(Side side, int end) {
    IntStream.Builder origins = IntStream.builder();
    retraced.clear();
    retraced.add(end);
    for (int i = 0; i < retraced.size(); i++) {
      int node = retraced.row(i);
      if (side.costs[node] == 0) {
        origins.add(node);
        continue;
      }
      for (edges.seek(node); edges.next(); ) {
        double before = side.costs[edges.neighbour()];
        if (before < side.costs[node] && before + costFrom(node) == side.costs[node]) {
          retraced.add(edges.neighbour());
        }
      }
    }
    return origins.build().toArray();
  }

  private double costFrom(int node) {
    double cost = edgeCost.applyAsDouble(edges);
    if (cost > 0) {
      return cost;
    }
    throw new IllegalArgumentException(
        "The edge from %s row %s to row %s costs %s, but a cost must be more than zero."
            .formatted(table.name(), node, edges.neighbour(), cost));
  }
}
