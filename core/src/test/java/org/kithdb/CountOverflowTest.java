package org.kithdb;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.kithdb.error.LimitException;
import org.kithdb.schema.DerivedCount;
import org.kithdb.schema.Pattern;

class CountOverflowTest {
  private static final int WEIGHT = 2_000_000_000;
  private static final Pattern LINK =
      Pattern.node("a", "Hub").and("b", "Leaf").edge("a", "TO", "b");
  private static final DerivedCount SCORE =
      new DerivedCount("score", List.of(new DerivedCount.Term(LINK, "a", WEIGHT)));

  private final Database db = Database.inMemory();

  @BeforeEach
  void createHubWithOneLeaf() {
    db.update(tx -> tx.createNode("Hub", Map.of()));
    addLeaf();
  }

  @AfterEach
  void close() {
    db.close();
  }

  @Test
  void changeThatWouldWrapACountIsRefused() {
    db.declare(SCORE);

    assertThatThrownBy(this::addLeaf)
        .isInstanceOf(LimitException.class)
        .hasMessageStartingWith("Hub.score would pass");
    assertThat(db.<Object>read(tx -> hub(tx).get("score"))).isEqualTo(WEIGHT);
  }

  @Test
  void countThatWouldStartWrappedIsRefused() {
    addLeaf();

    assertThatThrownBy(() -> db.declare(SCORE)).isInstanceOf(LimitException.class);
    assertThat(db.schema().table("Hub").properties()).isEmpty();
  }

  private void addLeaf() {
    db.update(tx -> tx.createEdge(hub(tx), "TO", tx.createNode("Leaf", Map.of())));
  }

  private static Node hub(ReadTx tx) {
    return tx.nodes("Hub").findFirst().orElseThrow();
  }
}
