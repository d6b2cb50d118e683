package org.kithdb;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.kithdb.internal.catalog.RelationView;
import org.kithdb.internal.catalog.StoredRelation;
import org.kithdb.schema.Nodes;

/** Data that moves to a better place, in a transaction that did not write it. */
class LatePlacementTest {
  @Test
  void edgesThatMoveInAnEmptyTransactionMakeItACommit() {
    try (Database db = Database.inMemory()) {
      db.update(tx -> tx.createNode("N", Map.of()));
      IntStream.range(0, 8).forEach(type -> db.update(tx -> addLoops(tx, "T" + type, 1)));
      db.update(tx -> addLoops(tx, "BUSY", 1023));
      db.update(tx -> addLoops(tx, "BUSY", 1));
      try (OpenWriteTx undone = db.beginWrite()) {
        addLoops(undone, "OTHER", 1024);
      }
      assertThat(db.schema().relation("N", "BUSY", "N")).isInstanceOf(RelationView.class);
      long before = db.read(ReadTx::commitNumber);

      db.update(_ -> {});

      assertThat(db.read(ReadTx::commitNumber)).isEqualTo(before + 1);
      assertThat(db.schema().relation("N", "BUSY", "N")).isInstanceOf(StoredRelation.class);
    }
  }

  @Test
  void olderSnapshotKeepsALabelThatGetsItsColumnAfterItsLastBearerHasGone() {
    try (Database db = Database.inMemory()) {
      db.update(tx -> tx.addLabel(tx.createNode("N", Map.of()), "Rare"));
      try (OpenReadTx older = db.beginRead()) {
        db.update(tx -> tx.removeLabel(theNode(tx), "Rare"));
        db.declare(Nodes.of("N").extraLabel("Rare"));

        assertThat(older.hasLabel(db.schema().table("N").label("Rare"), theNode(older).row()))
            .isTrue();
      }
    }
  }

  private static void addLoops(WriteTx tx, String type, int count) {
    Node node = theNode(tx);
    for (int i = 0; i < count; i++) {
      tx.createEdge(node, type, node);
    }
  }

  private static Node theNode(ReadTx tx) {
    return tx.nodes("N").findAny().orElseThrow();
  }
}
