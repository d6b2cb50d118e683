package org.kithdb.internal.algorithm;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import org.kithdb.Direction;

/**
 * PageRank. Each node pulls shares of rank from the nodes that point to it, so no two threads write
 * one cell. Totals are added up in fixed blocks, so that rounding is the same on any thread count.
 */
public final class PowerIteration {
  /** A round that moves less rank than this, of a total of 1, is the last. */
  private static final double TOLERANCE = 1e-8;

  private static final int BLOCK = 256;

  private final Subgraph graph;
  private final double damping;

  /** The number or the weight of the edges that leave each node. */
  private final double[] outflows;

  /** The edges that enter each node, if they have weights. Others are read where they lie. */
  private final @Nullable Csr weighted;

  /** The share of the jumps that land on each node, or null if all get the same. */
  private final double @Nullable [] landings;

  private final double[] ranks;

  /** By block: the rank that the last round moved, and that it left on nodes with no way out. */
  private final double[] moved;

  private final double[] stranded;

  /** What each node passes along each of its edges. */
  private double[] shares;

  private double[] nextShares;

  private PowerIteration(Subgraph graph, double damping, @Nullable String weight, int[] sources) {
    this.graph = graph;
    this.damping = damping;
    weighted = weight == null ? null : Csr.of(graph, Direction.IN, weight);
    if (weighted == null) {
      outflows =
          Arrays.stream(NeighbourReader.degrees(graph, Direction.OUT)).asDoubleStream().toArray();
    } else {
      outflows = new double[graph.size];
      for (int at = 0; at < weighted.neighbours.length; at++) {
        outflows[weighted.neighbours[at]] += weighted.weight(at);
      }
    }
    landings = sources.length == 0 ? null : evenlyOn(sources, graph.size);
    ranks = new double[graph.size];
    shares = new double[graph.size];
    nextShares = new double[graph.size];
    moved = new double[Math.ceilDiv(graph.size, BLOCK)];
    stranded = new double[moved.length];
  }

  /**
   * Each node's rank. Every round shrinks the error by {@code damping}, which is below 1.
   *
   * @param sources where jumps land; if there are none, on any node
   * @param rounds how many to take; if null, as many as it needs
   */
  public static double[] ranks(
      Subgraph graph,
      double damping,
      @Nullable String weight,
      int[] sources,
      @Nullable Integer rounds) {
    var iteration = new PowerIteration(graph, damping, weight, sources);
    // With no shares yet, this puts all rank where the jumps land.
    iteration.round(1);
    for (int round = 0;
        rounds != null ? round < rounds : Arrays.stream(iteration.moved).sum() >= TOLERANCE;
        round++) {
      iteration.round(1 - damping + damping * Arrays.stream(iteration.stranded).sum());
    }
    return iteration.ranks;
  }

  private static double[] evenlyOn(int[] sources, int size) {
    double[] shares = new double[size];
    Arrays.stream(sources).forEach(source -> shares[source] += 1.0 / sources.length);
    return shares;
  }

  private void round(double jumping) {
    graph.selection.tx.scan(
        moved.length,
        view -> {
          var reader = new NeighbourReader(graph.selection, view, Direction.IN);
          return (from, to) -> {
            for (int block = from; block < to; block++) {
              update(block, reader, jumping);
            }
          };
        });
    double[] spent = shares;
    shares = nextShares;
    nextShares = spent;
  }

  private void update(int block, NeighbourReader reader, double jumping) {
    double movedHere = 0;
    double strandedHere = 0;
    int first = block * BLOCK;
    for (int node = first, end = first + Math.min(BLOCK, graph.size - first); node < end; node++) {
      if (graph.members[node]) {
        double landing = landings == null ? jumping / graph.count : jumping * landings[node];
        double rank = landing + damping * received(node, reader);
        movedHere += Math.abs(rank - ranks[node]);
        ranks[node] = rank;
        if (outflows[node] == 0) {
          strandedHere += rank;
        } else {
          nextShares[node] = rank / outflows[node];
        }
      }
    }
    moved[block] = movedHere;
    stranded[block] = strandedHere;
  }

  private double received(int node, NeighbourReader reader) {
    double sum = 0;
    if (weighted != null) {
      for (int at = weighted.starts[node]; at < weighted.ends[node]; at++) {
        sum += weighted.weight(at) * shares[weighted.neighbours[at]];
      }
      return sum;
    }
    for (int i = 0, count = reader.gather(node, graph.members); i < count; i++) {
      sum += shares[reader.neighbours[i]];
    }
    return sum;
  }
}
