package org.kithdb.internal.bench.storage;

import java.util.SplittableRandom;
import java.util.function.IntUnaryOperator;
import org.kithdb.Database;
import org.kithdb.WriteTx;
import org.kithdb.error.KithException;
import org.kithdb.internal.bench.ScratchFolder;
import org.kithdb.internal.bench.Stopwatch;
import org.kithdb.internal.bench.workload.Pipeline;
import org.kithdb.schema.Edges;
import org.kithdb.schema.Nodes;
import org.kithdb.schema.Relation;

/**
 * Compares deleting edges from a hub with deleting them from small nodes. Every leaf has two edges,
 * one from the hub and one from a small node, so the two differ only in their source's degree.
 */
final class HubDeletes {
  private static final int SMALL_DEGREE = 8;
  private static final int LEAVES_PER_TRANSACTION = 10_000;
  private static final int TURNS = 10;
  private static final int HUB = 0;

  private final Database database;
  private final int edges;
  private final Relation link;

  private HubDeletes(Database database, int edges) {
    this.database = database;
    this.edges = edges;
    database.update(
        tx -> {
          tx.declare(Nodes.of("Source"), Nodes.of("Leaf"), Edges.of("Source", "LINK", "Leaf"));
          tx.addNode(tx.schema().table("Source"));
        });
    link = database.schema().relation("Source", "LINK", "Leaf");
    for (int first = 0; first < edges; first += LEAVES_PER_TRANSACTION) {
      int count = Math.min(LEAVES_PER_TRANSACTION, edges - first);
      database.update(tx -> addLeaves(tx, count));
    }
    database.checkpoint();
  }

  static Findings measure(int edges, int deletes) {
    // Each warm-up has its own graph, so that the hub is whole when the timing starts.
    var _ = durably(deletes, deletes);
    Figure durable = durably(edges, deletes);
    var _ = inMemory(deletes, deletes);
    return Findings.of(durable, inMemory(edges, deletes));
  }

  private static Figure durably(int edges, int deletes) {
    try (var folder = new ScratchFolder();
        Database database = Database.open(folder.path())) {
      return new HubDeletes(database, edges).compare("durable", deletes);
    }
  }

  private static Figure inMemory(int edges, int deletes) {
    try (Database database = Database.inMemory()) {
      return new HubDeletes(database, edges).compare("in memory", deletes);
    }
  }

  private void addLeaves(WriteTx tx, int count) {
    for (int i = 0; i < count; i++) {
      int leaf = tx.addNode(link.target());
      if (leaf % SMALL_DEGREE == 0) {
        tx.addNode(link.source());
      }
      tx.addEdge(link, HUB, leaf);
      tx.addEdge(link, smallSourceOf(leaf), leaf);
    }
  }

  private static int smallSourceOf(int leaf) {
    return HUB + 1 + leaf / SMALL_DEGREE;
  }

  /** The two take turns, so that a slow spell of the machine falls on both. */
  private Figure compare(String mode, int deletes) {
    var random = new SplittableRandom(1);
    int[] ofHub = random.ints(0, edges).distinct().limit(deletes).toArray();
    int[] ofSmall = random.ints(0, edges).distinct().limit(deletes).toArray();
    double hub = 0;
    double small = 0;
    for (int turn = 0; turn < TURNS; turn++) {
      hub += secondsToDelete(ofHub, turn, _ -> HUB);
      small += secondsToDelete(ofSmall, turn, HubDeletes::smallSourceOf);
    }
    long deleted = 2L * edges - database.read(tx -> tx.count(link));
    if (deleted != 2L * deletes) {
      throw new KithException(
          "%s edges went instead of %s. Please report this bug.".formatted(deleted, 2L * deletes));
    }
    return Figure.ofSeconds(
        "Deletes from a hub / small nodes, " + mode, hub, small, Figure.Goal.atMost(5));
  }

  private double secondsToDelete(int[] leaves, int turn, IntUnaryOperator sourceOf) {
    var pipeline = new Pipeline();
    long start = System.nanoTime();
    for (int i = turn; i < leaves.length; i += TURNS) {
      int leaf = leaves[i];
      int source = sourceOf.applyAsInt(leaf);
      pipeline.add(database.writeAsync(tx -> tx.deleteEdge(link, tx.findEdge(link, source, leaf))));
    }
    pipeline.drain();
    return Stopwatch.secondsSince(start);
  }
}
