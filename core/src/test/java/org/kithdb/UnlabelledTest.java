package org.kithdb;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Map;
import org.junit.jupiter.api.Test;
import org.kithdb.schema.NodeTable;
import org.kithdb.schema.Nodes;
import org.kithdb.schema.Type;
import org.kithdb.schema.Unique;

class UnlabelledTest {
  @Test
  void aNodeIsFoundByExactlyTheLabelsThatItShows() {
    try (Database db = Database.inMemory()) {
      db.declare(Nodes.of("City").key("name", Type.STRING));
      db.update(
          tx -> {
            Node bare = tx.createNode(NodeTable.UNLABELLED, Map.of());
            Node troy = tx.createNode("City", Map.of("name", "Troy"));
            Node oslo = tx.createNode("City", Map.of("name", "Oslo"));
            tx.addLabel(troy, "Ruin");
            tx.removeLabel(troy, "City");
            assertThat(bare.labels()).isEmpty();
            assertThat(troy.labels()).containsExactly("Ruin");
            assertThat(tx.nodes("City")).containsExactly(oslo);
            assertThat(tx.nodes("_")).isEmpty();
            assertThat(tx.findNode("City", "Troy")).isEmpty();

            tx.addLabel(troy, "City");
            assertThat(tx.findNode("City", "Troy")).contains(troy);
          });
    }
  }

  @Test
  void aConstraintHoldsForExactlyTheBearersOfItsLabel() {
    try (Database db = Database.inMemory()) {
      db.declare(Nodes.of("City").property("code", Type.INT), new Unique("City", "code"));
      db.update(
          tx -> {
            Node old = tx.createNode("City", Map.of("code", 1));
            tx.removeLabel(old, "City");
            tx.createNode("City", Map.of("code", 1));
            assertThatThrownBy(() -> tx.addLabel(old, "City"))
                .hasMessageContaining("already exists with label `City`");
            Node town = tx.createNode("Town", Map.of("code", 1));
            assertThatThrownBy(() -> tx.addLabel(town, "City"))
                .hasMessageContaining("already exists with label `City`");
          });
      assertThat(db.check().faultCount()).isZero();
    }
  }
}
