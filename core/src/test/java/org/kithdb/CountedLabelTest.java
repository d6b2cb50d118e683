package org.kithdb;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.kithdb.error.ConstraintException;
import org.kithdb.error.SchemaException;
import org.kithdb.schema.Alteration.DropDerivedProperty;
import org.kithdb.schema.DerivedCount;
import org.kithdb.schema.Owner;
import org.kithdb.schema.Pattern;

/** No change of a label leaves a derived count wrong. */
class CountedLabelTest {
  private static final DerivedCount LEAVES =
      DerivedCount.of(
          "leaves", Pattern.node("a", "Hub").and("b", "Leaf").edge("a", "TO", "b"), "a");

  private final Database db = Database.inMemory();

  @BeforeEach
  void linkHubToLeafAndTwig() {
    db.update(
        tx -> {
          Node hub = tx.createNode("Hub", Map.of());
          tx.createEdge(hub, "TO", tx.createNode("Leaf", Map.of()));
          tx.createEdge(hub, "TO", tx.createNode("Twig", Map.of()));
        });
  }

  @AfterEach
  void close() {
    db.close();
  }

  @Test
  void countedLabelIsNeitherGainedNorLostUntilTheCountIsDropped() {
    db.declare(LEAVES);

    assertThatThrownBy(this::gain)
        .isInstanceOf(ConstraintException.class)
        .hasMessageContaining("Hub.leaves");
    assertThatThrownBy(this::lose).isInstanceOf(ConstraintException.class);
    db.update(tx -> tx.addLabel(first(tx, "Leaf"), "Twig"));
    assertThat(db.<Object>read(tx -> first(tx, "Hub").get("leaves"))).isEqualTo(1);

    db.declare(new DropDerivedProperty(Owner.label("Hub"), "leaves"));
    lose();
    assertThat(db.<Long>read(tx -> tx.nodes("Leaf").count())).isZero();
  }

  @Test
  void countThatWouldMissANodeIsRefused() {
    gain();

    assertThatThrownBy(() -> db.declare(LEAVES))
        .isInstanceOf(SchemaException.class)
        .hasMessageContaining("cannot count Leaf nodes");
    assertThat(db.schema().table("Hub").properties()).isEmpty();
  }

  @Test
  void countThatWouldTakeInAFormerLeafIsRefused() {
    lose();

    assertThatThrownBy(() -> db.declare(LEAVES)).isInstanceOf(SchemaException.class);
  }

  private void gain() {
    db.update(tx -> tx.addLabel(first(tx, "Twig"), "Leaf"));
  }

  private void lose() {
    db.update(tx -> tx.removeLabel(first(tx, "Leaf"), "Leaf"));
  }

  private static Node first(ReadTx tx, String label) {
    return tx.nodes(label).findFirst().orElseThrow();
  }
}
