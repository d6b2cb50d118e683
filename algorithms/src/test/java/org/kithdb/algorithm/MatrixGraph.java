package org.kithdb.algorithm;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.kithdb.Database;
import org.kithdb.Direction;
import org.kithdb.Node;
import org.kithdb.Options;

/**
 * A small random graph with loops, parallel edges and deleted nodes, in a database and in matrices.
 */
final class MatrixGraph implements AutoCloseable {
  static final double FAR = Double.POSITIVE_INFINITY;

  final Database db;
  final int size;

  /** The lightest edge from one node to another, and the sum of all. */
  final double[][] lightest;

  final double[][] total;

  MatrixGraph(long seed, int threads) {
    var random = new SplittableRandom(seed);
    db = Database.inMemory(Options.defaults().withScanThreads(threads));
    size = random.nextInt(2, 90);
    lightest = new double[size][size];
    total = new double[size][size];
    Arrays.stream(lightest).forEach(row -> Arrays.fill(row, FAR));
    db.update(
        tx -> {
          var nodes = new ArrayList<Node>();
          for (long id = 0; id < size; id++) {
            tx.delete(tx.createNode("N", Map.of()));
            nodes.add(tx.createNode(id % 3 == 0 ? "M" : "N", Map.of("id", id)));
          }
          for (int left = random.nextInt(1, 4 * size); left > 0; left--) {
            int from = random.nextInt(size);
            int to = random.nextInt(size);
            long weight = random.nextInt(1, 6);
            tx.createEdge(
                nodes.get(from), "T" + random.nextInt(12), nodes.get(to), Map.of("w", weight));
            lightest[from][to] = Math.min(lightest[from][to], (double) weight);
            total[from][to] += weight;
          }
        });
  }

  static int at(Object key) {
    return ((Long) key).intValue();
  }

  /** An edge's length, with no loops. */
  double length(int from, int to, Direction way, boolean weighted) {
    double out = way == Direction.IN ? FAR : lightest[from][to];
    double least = way == Direction.OUT ? out : Math.min(out, lightest[to][from]);
    return from == to || least == FAR ? FAR : weighted ? least : 1;
  }

  int[] neighbours(int node, Direction way) {
    return IntStream.range(0, size)
        .filter(other -> length(node, other, way, false) < FAR)
        .toArray();
  }

  /** By Floyd and Warshall. */
  double[][] distances(Direction way, boolean weighted) {
    double[][] far = new double[size][size];
    for (int from = 0; from < size; from++) {
      for (int to = 0; to < size; to++) {
        far[from][to] = from == to ? 0 : length(from, to, way, weighted);
      }
    }
    for (int via = 0; via < size; via++) {
      for (int from = 0; from < size; from++) {
        for (int to = 0; to < size; to++) {
          far[from][to] = Math.min(far[from][to], far[from][via] + far[via][to]);
        }
      }
    }
    return far;
  }

  double modularity(long[] communities) {
    double[] strengths = new double[size];
    for (int a = 0; a < size; a++) {
      for (int b = 0; b < size; b++) {
        strengths[a] += total[a][b] + total[b][a];
      }
    }
    double all = Arrays.stream(strengths).sum();
    double sum = 0;
    for (int a = 0; a < size; a++) {
      for (int b = 0; b < size; b++) {
        sum +=
            communities[a] == communities[b]
                ? 2 * total[a][b] - strengths[a] * strengths[b] / all
                : 0;
      }
    }
    return sum / all;
  }

  @Override
  public void close() {
    db.close();
  }
}
