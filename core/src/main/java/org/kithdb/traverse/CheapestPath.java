package org.kithdb.traverse;

import static org.kithdb.ReadTx.NONE;

import java.util.function.ToDoubleFunction;
import org.kithdb.EdgeCursor;
import org.kithdb.ReadTx;
import org.kithdb.Scratch;
import org.kithdb.internal.search.NodeQueue;
import org.kithdb.schema.Adjacency;
import org.kithdb.schema.NodeTable;

/**
 * Finds the path of least total cost between two nodes of one table, by Dijkstra's algorithm.
 *
 * {@snippet :
 * CheapestPath route = CheapestPath.over(tx, roads.out(), road -> tx.getDouble(km, road.edge()));
 * double distance = route.find(home, work);
 * int[] towns = route.nodes();
 * }
 */
public final class CheapestPath {
  private static final Scratch<Memory> MEMORY = Scratch.of(Memory::new);

  /** Holds a cost and a predecessor for each reached node, and leftovers for the others. */
  private static final class Memory {
    final NodeQueue queue = new NodeQueue();
    double[] costs = {};
    int[] previous = {};
  }

  private final ReadTx tx;
  private final NodeTable table;
  private final EdgeCursor edges;
  private final ToDoubleFunction<EdgeCursor> edgeCost;
  private final RowSet reached;
  private final RowSet settled;
  private final Memory memory;
  private int end = NONE;

  private CheapestPath(ReadTx tx, Adjacency adjacency, ToDoubleFunction<EdgeCursor> edgeCost) {
    this.tx = tx;
    this.edgeCost = edgeCost;
    table = adjacency.neighbours();
    edges = tx.cursor(adjacency);
    reached = RowSet.borrow(tx, table);
    settled = RowSet.borrow(tx, table);
    memory = tx.borrow(MEMORY);
  }

  /**
   * Prepares searches along lists that stay within one table. {@code edgeCost} reads the entry that
   * a cursor is on, without moving it, and returns zero or more; infinity closes the edge.
   */
  public static CheapestPath over(
      ReadTx tx, Adjacency adjacency, ToDoubleFunction<EdgeCursor> edgeCost) {
    return new CheapestPath(tx, adjacency, edgeCost);
  }

  /** The least cost of getting from one node to another; infinity if there is no way. */
  public double find(int from, int to) {
    reset();
    if (tx.exists(table, from) && tx.exists(table, to)) {
      offer(from, 0, NONE);
    }
    while (!memory.queue.isEmpty()) {
      int node = memory.queue.removeCheapest();
      if (node == to) {
        end = to;
        return memory.costs[to];
      }
      if (settled.add(node)) {
        leave(node);
      }
    }
    return Double.POSITIVE_INFINITY;
  }

  /** The nodes of the path that was last found, both ends included; empty if there was none. */
  public int[] nodes() {
    int count = 0;
    for (int node = end; node != NONE; node = memory.previous[node]) {
      count++;
    }
    int[] nodes = new int[count];
    for (int node = end; node != NONE; node = memory.previous[node]) {
      nodes[--count] = node;
    }
    return nodes;
  }

  private void reset() {
    int rowLimit = tx.rowLimit(table);
    reached.reset(rowLimit);
    settled.reset(rowLimit);
    if (memory.costs.length < rowLimit) {
      memory.costs = new double[Capacity.above(rowLimit)];
      memory.previous = new int[memory.costs.length];
    }
    memory.queue.clear();
    end = NONE;
  }

  private void leave(int node) {
    for (edges.seek(node); edges.next(); ) {
      double cost = edgeCost.applyAsDouble(edges);
      if (cost < 0 || Double.isNaN(cost)) {
        throw new IllegalArgumentException(
            "The edge from %s row %s to row %s costs %s, but a cost must be zero or more."
                .formatted(table.name(), node, edges.neighbour(), cost));
      }
      offer(edges.neighbour(), memory.costs[node] + cost, node);
    }
  }

  private void offer(int node, double cost, int previous) {
    if (Double.isFinite(cost) && (reached.add(node) || cost < memory.costs[node])) {
      memory.costs[node] = cost;
      memory.previous[node] = previous;
      memory.queue.add(node, cost);
    }
  }
}
