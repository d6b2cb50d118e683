package org.kithdb.acid.fault;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.kithdb.Database;
import org.kithdb.Footprint;
import org.kithdb.WriteTx;
import org.kithdb.schema.DerivedCount;
import org.kithdb.schema.DerivedList;
import org.kithdb.schema.Edges;
import org.kithdb.schema.NodeTable;
import org.kithdb.schema.Nodes;
import org.kithdb.schema.Pattern;
import org.kithdb.schema.Type;

class ChurnTest {
  private static final int NODES = 1000;
  private static final int PER_COMMIT = 100;
  private static final int PER_PERIOD = 30_000;

  /**
   * The heap grows in steps of 2 MiB. A leak of 32 bytes for each node would take more than one.
   */
  private static final long SLACK = 2 << 20;

  private final SplittableRandom random = new SplittableRandom(1);
  private long nextId;

  @Test
  void churnOnAGraphOfConstantSizeLeavesMemoryAndDiskFlat(@TempDir Path folder) {
    try (Database database = Database.open(folder)) {
      Pattern link = Pattern.node("a", "Item").and("b", "Item").edge("a", "LINKS", "b");
      database.update(
          tx ->
              tx.declare(
                  Nodes.of("Item").key("id", Type.LONG).property("text", Type.STRING),
                  Edges.of("Item", "LINKS", "Item"),
                  DerivedCount.of("linked", link, "b"),
                  DerivedList.of("byId", link, "a").per("b").orderBy("a.id")));
      Footprint warm = churn(database);

      for (int period = 0; period < 5; period++) {
        Footprint now = churn(database);
        assertThat(now.graphBytes()).isLessThanOrEqualTo(warm.graphBytes() + SLACK);
        assertThat(now.memoryBytes()).isLessThanOrEqualTo(warm.memoryBytes() + SLACK);
        assertThat(now.diskBytes()).isLessThanOrEqualTo(warm.diskBytes() + SLACK);
      }
      assertThat(database.check().faults()).isEmpty();
    }
  }

  private Footprint churn(Database database) {
    for (int done = 0; done < PER_PERIOD; done += PER_COMMIT) {
      database.update(tx -> IntStream.range(0, PER_COMMIT).forEach(_ -> replaceOldest(tx)));
    }
    database.checkpoint();
    return database.footprint();
  }

  private void replaceOldest(WriteTx tx) {
    NodeTable items = tx.schema().table("Item");
    long id = nextId++;
    if (id >= NODES) {
      tx.deleteNode(items, tx.find(items, id - NODES));
    }
    int item = tx.addNode(items, id);
    int other = tx.find(items, random.nextLong(Math.max(0, id - NODES + 1), id + 1));
    tx.addEdge(tx.schema().relation("Item", "LINKS", "Item"), item, other);
    tx.set(items.property("text"), item, "a".repeat(random.nextInt(400)));
    tx.set(items.property("text"), other, "b".repeat(random.nextInt(400)));
  }
}
