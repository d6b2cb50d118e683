package org.kithdb.traverse;

import java.util.Arrays;
import java.util.Random;
import java.util.function.DoubleUnaryOperator;
import org.kithdb.Database;
import org.kithdb.WriteTx;
import org.kithdb.schema.Edges;
import org.kithdb.schema.Nodes;
import org.kithdb.schema.Property;
import org.kithdb.schema.Relation;
import org.kithdb.schema.Type;

/** A small graph with loops and parallel edges, both in a database and as a matrix of costs. */
final class RandomGraph implements AutoCloseable {
  static final double NO_WAY = Double.POSITIVE_INFINITY;

  final Database db = Database.inMemory();
  final int size;
  final Relation roads;
  final Property toll;

  /** The least toll of the edges from one row to another. */
  final double[][] tolls;

  RandomGraph(long seed) {
    var random = new Random(seed);
    size = 1 + random.nextInt(70);
    Edges declared = Edges.of("Town", "ROAD", "Town").property("toll", Type.INT);
    Edges shaped = random.nextBoolean() ? declared.undirected() : declared;
    db.update(tx -> tx.declare(Nodes.of("Town"), shaped));
    roads = db.schema().relation("Town", "ROAD", "Town");
    toll = roads.property("toll");
    tolls = new double[size][size];
    db.update(tx -> fill(tx, new Random(seed + 1)));
  }

  private void fill(WriteTx tx, Random random) {
    for (double[] row : tolls) {
      tx.addNode(roads.source());
      Arrays.fill(row, NO_WAY);
    }
    for (int edges = random.nextInt(4 * size); edges > 0; edges--) {
      int from = random.nextInt(size);
      int to = random.nextInt(size);
      int cost = random.nextInt(10);
      tx.setInt(toll, tx.addEdge(roads, from, to), cost);
      tolls[from][to] = Math.min(tolls[from][to], cost);
      if (roads.isUndirected()) {
        tolls[to][from] = tolls[from][to];
      }
    }
  }

  boolean hasEdge(int from, int to) {
    return tolls[from][to] < NO_WAY;
  }

  double[][] fewestHops() {
    return leastCosts(_ -> 1);
  }

  double[][] leastTolls() {
    return leastCosts(cost -> cost);
  }

  /** By Floyd and Warshall's algorithm, for costs that never fall as the toll rises. */
  double[][] leastCosts(DoubleUnaryOperator costOfToll) {
    double[][] best = new double[size][size];
    for (int from = 0; from < size; from++) {
      for (int to = 0; to < size; to++) {
        best[from][to] = hasEdge(from, to) ? costOfToll.applyAsDouble(tolls[from][to]) : NO_WAY;
      }
      best[from][from] = 0;
    }
    for (int via = 0; via < size; via++) {
      for (int from = 0; from < size; from++) {
        for (int to = 0; to < size; to++) {
          best[from][to] = Math.min(best[from][to], best[from][via] + best[via][to]);
        }
      }
    }
    return best;
  }

  @Override
  public void close() {
    db.close();
  }
}
