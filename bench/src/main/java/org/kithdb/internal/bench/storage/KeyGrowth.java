package org.kithdb.internal.bench.storage;

import java.lang.management.GarbageCollectorMXBean;
import java.lang.management.ManagementFactory;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.kithdb.Database;
import org.kithdb.error.KithException;
import org.kithdb.internal.bench.ScratchFolder;
import org.kithdb.internal.bench.workload.Pipeline;
import org.kithdb.schema.NodeTable;
import org.kithdb.schema.Nodes;
import org.kithdb.schema.Type;

/** Adds keyed nodes one to a transaction, and finds the longest that any of them had to wait. */
final class KeyGrowth {
  private static final double ALLOWED_SECONDS = 0.02;

  private final List<GarbageCollectorMXBean> collectors =
      ManagementFactory.getGarbageCollectorMXBeans();
  private long longestNanos;

  private KeyGrowth() {}

  static Findings measure(int keys) {
    // Until its code is loaded, a first change takes longer than any growth.
    double _ = new KeyGrowth().longestSeconds(Math.min(keys, 100_000));
    return Findings.of(
        Figure.ofSeconds(
            "Longest change as a table grows / 20 ms",
            new KeyGrowth().longestSeconds(keys),
            ALLOWED_SECONDS,
            Figure.Goal.atMost(1)));
  }

  private double longestSeconds(int keys) {
    try (var folder = new ScratchFolder();
        Database database = Database.open(folder.path())) {
      database.declare(Nodes.of("Item").key("id", Type.LONG));
      NodeTable items = database.schema().table("Item");
      var pipeline = new Pipeline();
      for (long key = 0; key < keys; key++) {
        long next = key;
        long collections = collections();
        long start = System.nanoTime();
        CompletableFuture<Integer> commit = database.writeAsync(tx -> tx.addNode(items, next));
        long nanos = System.nanoTime() - start;
        if (nanos > longestNanos && collections() == collections) {
          longestNanos = nanos;
        }
        pipeline.add(commit);
      }
      pipeline.drain();
      if (database.read(tx -> tx.find(items, keys / 2) != keys / 2 || tx.count(items) != keys)) {
        throw new KithException("The table lacks some of its keys. Please report this bug.");
      }
    }
    return longestNanos / 1e9;
  }

  private long collections() {
    long count = 0;
    for (GarbageCollectorMXBean collector : collectors) {
      count += collector.getCollectionCount();
    }
    return count;
  }
}
