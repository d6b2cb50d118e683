package org.kithdb.internal.algorithm;

import java.util.Arrays;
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
  private final int[] degrees;
  private final double[] ranks;

  /** By block: the rank that the last round moved, and that it left on nodes with no way out. */
  private final double[] moved;

  private final double[] stranded;

  /** What each node passes along each of its edges. */
  private double[] shares;

  private double[] nextShares;

  private PowerIteration(Subgraph graph, double damping) {
    this.graph = graph;
    this.damping = damping;
    degrees = NeighbourReader.degrees(graph, Direction.OUT);
    ranks = new double[graph.size];
    shares = new double[graph.size];
    nextShares = new double[graph.size];
    moved = new double[Math.ceilDiv(graph.size, BLOCK)];
    stranded = new double[moved.length];
  }

  /** Each node's rank. Every round shrinks the error by {@code damping}, which is below 1. */
  public static double[] ranks(Subgraph graph, double damping) {
    var iteration = new PowerIteration(graph, damping);
    // With no shares yet, this gives every node the same rank.
    iteration.round(1.0 / graph.count);
    while (Arrays.stream(iteration.moved).sum() >= TOLERANCE) {
      double spread = 1 - damping + damping * Arrays.stream(iteration.stranded).sum();
      iteration.round(spread / graph.count);
    }
    return iteration.ranks;
  }

  private void round(double base) {
    graph.selection.tx.scan(
        moved.length,
        view -> {
          var reader = new NeighbourReader(graph.selection, view, Direction.IN);
          return (from, to) -> {
            for (int block = from; block < to; block++) {
              update(block, reader, base);
            }
          };
        });
    double[] spent = shares;
    shares = nextShares;
    nextShares = spent;
  }

  private void update(int block, NeighbourReader reader, double base) {
    double movedHere = 0;
    double strandedHere = 0;
    int first = block * BLOCK;
    for (int node = first, end = first + Math.min(BLOCK, graph.size - first); node < end; node++) {
      if (graph.members[node]) {
        double rank = base + damping * received(node, reader);
        movedHere += Math.abs(rank - ranks[node]);
        ranks[node] = rank;
        if (degrees[node] == 0) {
          strandedHere += rank;
        } else {
          nextShares[node] = rank / degrees[node];
        }
      }
    }
    moved[block] = movedHere;
    stranded[block] = strandedHere;
  }

  private double received(int node, NeighbourReader reader) {
    double sum = 0;
    for (int i = 0, count = reader.gather(node, graph.members); i < count; i++) {
      sum += shares[reader.neighbours[i]];
    }
    return sum;
  }
}
