package org.kithdb.internal.algorithm;

import java.util.Arrays;
import java.util.List;
import org.agrona.collections.IntArrayList;
import org.jspecify.annotations.Nullable;
import org.kithdb.Direction;
import org.kithdb.ScanWorker;

/** Closeness, from how many nodes reach each node and how far they are from it in all. */
public final class Farness {
  private Farness() {}

  /** With Wasserman and Faust's scaling by the share of nodes that reach it. */
  public static double[] closeness(Subgraph graph, Direction direction, @Nullable String weight) {
    double[] scores = new double[graph.size];
    if (weight == null) {
      Csr edges = Csr.of(graph, direction, null);
      List<Waves> parts =
          graph.selection.tx.scan(
              Math.ceilDiv(graph.size, Long.SIZE), _ -> new Waves(graph, edges));
      Arrays.setAll(
          scores,
          node ->
              score(
                  graph,
                  parts.stream().mapToInt(part -> part.reachedBy[node]).sum(),
                  (double) parts.stream().mapToLong(part -> part.hops[node]).sum()));
      return scores;
    }
    Csr backwards = Csr.of(graph, direction, weight).reversed();
    graph.forEachNode(
        _ -> {
          var tree = new ShortestPathTree(graph, backwards);
          return node -> {
            tree.growFrom(node);
            double total = 0;
            for (int i = 0; i < tree.reached(); i++) {
              total += tree.distances[tree.order[i]];
            }
            scores[node] = score(graph, tree.reached() - 1, total);
          };
        });
    return scores;
  }

  private static double score(Subgraph graph, int others, double total) {
    return total == 0 ? 0 : others / total * others / (graph.count - 1);
  }

  /**
   * Multi-source breadth-first search: 64 searches at once, each with a bit in every node's word.
   */
  private static final class Waves implements ScanWorker {
    final int[] reachedBy;
    final long[] hops;

    private final Subgraph graph;
    private final Csr edges;
    private final long[] seen;
    private final long[] arrived;
    private final long[] arriving;
    private final IntArrayList visited = new IntArrayList();

    Waves(Subgraph graph, Csr edges) {
      this.graph = graph;
      this.edges = edges;
      reachedBy = new int[edges.size];
      hops = new long[edges.size];
      seen = new long[edges.size];
      arrived = new long[edges.size];
      arriving = new long[edges.size];
    }

    @Override
    public void visit(int from, int to) {
      for (int group = from; group < to; group++) {
        var frontier = new IntArrayList();
        for (int bit = 0; bit < Math.min(Long.SIZE, edges.size - group * Long.SIZE); bit++) {
          int source = group * Long.SIZE + bit;
          seen[source] = 1L << bit;
          arrived[source] = 1L << bit;
          frontier.addInt(source);
          visited.addInt(source);
        }
        for (int depth = 1; !frontier.isEmpty(); depth++) {
          graph.requireLive();
          frontier = advance(frontier, depth);
        }
        visited.forEachInt(node -> seen[node] = 0);
        visited.clear();
      }
    }

    private IntArrayList advance(IntArrayList frontier, int depth) {
      var next = new IntArrayList();
      for (int i = 0; i < frontier.size(); i++) {
        int node = frontier.getInt(i);
        for (int at = edges.starts[node], end = edges.ends[node]; at < end; at++) {
          int neighbour = edges.neighbours[at];
          long fresh = arrived[node] & ~seen[neighbour];
          if (fresh != 0 && arriving[neighbour] == 0) {
            next.addInt(neighbour);
          }
          arriving[neighbour] |= fresh;
        }
      }
      for (int i = 0; i < next.size(); i++) {
        int node = next.getInt(i);
        if (seen[node] == 0) {
          visited.addInt(node);
        }
        arrived[node] = arriving[node];
        arriving[node] = 0;
        seen[node] |= arrived[node];
        reachedBy[node] += Long.bitCount(arrived[node]);
        hops[node] += (long) depth * Long.bitCount(arrived[node]);
      }
      return next;
    }
  }
}
