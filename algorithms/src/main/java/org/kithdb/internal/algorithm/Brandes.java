package org.kithdb.internal.algorithm;

import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.kithdb.Direction;
import org.kithdb.ScanWorker;
import org.kithdb.error.KithException;
import org.kithdb.error.LimitException;

/** Betweenness by Brandes' algorithm: a search from each source, which the threads share. */
public final class Brandes implements ScanWorker {
  private static final double FRACTION = 0x1p32;

  private final Csr edges;
  private final int[] sources;
  private final ShortestPathTree tree;
  private final double[] paths;

  /** One more than a node's dependency, for each path that leads to it. */
  private final double[] shares;

  // Sums in fixed point, which do not depend on the order in which the sources come.
  private final long[] wholes;
  private final long[] fractions;

  private Brandes(Subgraph graph, Csr edges, int[] sources) {
    this.edges = edges;
    this.sources = sources;
    tree = new ShortestPathTree(graph, edges);
    paths = new double[edges.size];
    shares = new double[edges.size];
    wholes = new long[edges.size];
    fractions = new long[edges.size];
  }

  /** From all members, or estimated from a fixed sample of {@code samples} of them. */
  public static double[] scores(
      Subgraph graph, Direction direction, @Nullable String weight, @Nullable Integer samples) {
    Csr edges = Csr.simple(graph, direction, weight);
    requirePositive(graph, edges);
    int[] sources = sources(graph, samples);
    List<Brandes> parts =
        graph.selection.tx.scan(sources.length, _ -> new Brandes(graph, edges, sources));
    // Where edges have no direction, each pair has been counted from both ends.
    double scale =
        (direction == Direction.BOTH ? 0.5 : 1) * graph.count / Math.max(1, sources.length);
    double[] scores = new double[graph.size];
    for (int node = 0; node < scores.length; node++) {
      long whole = 0;
      long fraction = 0;
      for (Brandes part : parts) {
        whole += part.wholes[node];
        fraction += part.fractions[node];
      }
      scores[node] = scale * (whole + fraction / FRACTION);
    }
    return scores;
  }

  private static void requirePositive(Subgraph graph, Csr edges) {
    for (int node = 0; edges.weights != null && node < edges.size; node++) {
      for (int at = edges.starts[node]; at < edges.ends[node]; at++) {
        if (edges.weight(at) == 0) {
          throw new KithException(
              "An edge between %s and %s weighs 0, so shortest paths cannot be counted. Give it a weight above zero."
                  .formatted(
                      graph.selection.describe(node),
                      graph.selection.describe(edges.neighbours[at])));
        }
      }
    }
  }

  private static int[] sources(Subgraph graph, @Nullable Integer samples) {
    int[] all = IntStream.range(0, graph.size).filter(graph::has).toArray();
    if (samples == null || samples >= all.length) {
      return all;
    }
    var random = new SplittableRandom(1);
    for (int i = 0; i < samples; i++) {
      int other = random.nextInt(i, all.length);
      int chosen = all[other];
      all[other] = all[i];
      all[i] = chosen;
    }
    return Arrays.copyOf(all, samples);
  }

  @Override
  public void visit(int from, int to) {
    for (int i = from; i < to; i++) {
      tree.growFrom(sources[i]);
      countPaths();
      addDependencies();
    }
  }

  private void countPaths() {
    for (int i = 0; i < tree.reached(); i++) {
      paths[tree.order[i]] = i == 0 ? 1 : 0;
    }
    for (int i = 0; i < tree.reached(); i++) {
      int node = tree.order[i];
      for (int at = edges.starts[node], end = edges.ends[node]; at < end; at++) {
        if (isOnShortestPath(node, at)) {
          paths[edges.neighbours[at]] += paths[node];
        }
      }
      if (paths[node] == Double.POSITIVE_INFINITY) {
        throw new LimitException(
            "Two nodes have more than 1e308 shortest paths between them. Choose fewer nodes with label or edge.");
      }
    }
  }

  private void addDependencies() {
    for (int i = tree.reached() - 1; i > 0; i--) {
      int node = tree.order[i];
      double onward = 0;
      for (int at = edges.starts[node], end = edges.ends[node]; at < end; at++) {
        if (isOnShortestPath(node, at)) {
          onward += shares[edges.neighbours[at]];
        }
      }
      double dependency = paths[node] * onward;
      shares[node] = (1 + dependency) / paths[node];
      long whole = (long) dependency;
      wholes[node] += whole;
      fractions[node] += Math.round((dependency - whole) * FRACTION);
    }
  }

  private boolean isOnShortestPath(int node, int at) {
    return tree.distances[edges.neighbours[at]] == tree.distances[node] + edges.weight(at);
  }
}
