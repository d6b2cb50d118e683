package org.kithdb;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.kithdb.internal.catalog.Ids;
import org.kithdb.internal.catalog.Packing;
import org.kithdb.internal.catalog.RelationView;
import org.kithdb.internal.catalog.StoredProperty;
import org.kithdb.internal.catalog.StoredRelation;
import org.kithdb.internal.graph.GraphWriter;
import org.kithdb.schema.Edges;
import org.kithdb.schema.Index;
import org.kithdb.schema.NodeTable;
import org.kithdb.schema.Nodes;
import org.kithdb.schema.Property;
import org.kithdb.schema.Relation;

/** Where a value or an edge lies changes what it costs, and nothing that a user can see. */
class PlacementTest {
  private static final int TYPES = 40;

  @TempDir Path folder;

  @Test
  void typedHandleFindsAValueBeforeAndAfterItEarnsAColumn() {
    try (Database db = Database.inMemory()) {
      db.update(tx -> tx.createNode("Item", Map.of("size", 7L)));
      Property size = db.schema().table("Item").property("size");
      try (OpenReadTx before = db.beginRead()) {
        assertThat(packing(size)).isNull();
        db.update(
            tx -> IntStream.range(0, 100).forEach(i -> tx.createNode("Item", Map.of("size", 1L))));
        db.update(tx -> tx.set(size, 1, 1.5));

        assertThat(packing(size)).isEqualTo(Packing.LONG);
        assertThat(before.getLong(size, 0)).isEqualTo(7);
      }
      try (OpenReadTx after = db.beginRead()) {
        assertThat(after.getLong(size, 0)).isEqualTo(7);
        assertThat(after.getDouble(size, 1)).isEqualTo(1.5);
        assertThatThrownBy(() -> after.getLong(size, 1)).hasMessageContaining("1.5");
      }
      assertThat(db.check().faults()).isEmpty();
    }
  }

  @Test
  void rareKeysEarnNoColumns() {
    try (Database db = Database.inMemory()) {
      db.update(
          tx ->
              IntStream.range(0, 2000)
                  .forEach(i -> tx.createNode("Item", Map.of("k" + i % 10, i))));

      assertThat(db.schema().table("Item").properties())
          .hasSize(10)
          .allMatch(it -> packing(it) == null);
    }
  }

  @Test
  void sharedEdgeKeepsItsIdAndItsHandlesWhenItsTripleGrowsBusy() {
    long id;
    String last = "T" + (TYPES - 1);
    try (Database db = Database.open(folder)) {
      id = db.write(PlacementTest::joinByManyTypes);
      Relation view = db.schema().relation("N", last, "N");
      Property weight = view.property("weight");
      assertThat(view).isInstanceOf(RelationView.class);
      assertThat(db.<List<Long>>read(tx -> weights(tx, view, weight))).containsExactly(TYPES - 1L);

      db.update(
          tx -> {
            Node other = tx.createNode("N", Map.of());
            IntStream.range(0, 1100).forEach(_ -> tx.createEdge(other, last, other));
          });

      assertThat(db.schema().relation("N", last, "N")).isInstanceOf(StoredRelation.class);
      assertThat(db.<List<Long>>read(tx -> weights(tx, view, weight))).containsExactly(TYPES - 1L);
      assertThat(db.<Integer>read(tx -> tx.count(view))).isEqualTo(1101);
    }
    try (Database db = Database.open(folder)) {
      assertThat(db.<Object>read(tx -> tx.edge(id).orElseThrow().get("weight")))
          .isEqualTo(TYPES - 1L);
      db.update(tx -> tx.delete(tx.edge(id).orElseThrow()));
      db.update(
          tx -> tx.createEdge(tx.createNode("N", Map.of()), last, tx.createNode("N", Map.of())));

      assertThat(db.<Boolean>read(tx -> tx.edge(id).isPresent())).isFalse();
      assertThat(db.check().faults()).isEmpty();
    }
  }

  @Test
  void nodesThatShareAnIndexedLabelShareItsTable() {
    try (Database db = Database.inMemory()) {
      db.declare(new Index("Entity", "id"), Nodes.of("Declared"));
      db.update(
          tx ->
              List.of("A", "B", "Declared")
                  .forEach(
                      kind -> GraphWriter.of(tx).createNode(List.of(kind, "Entity"), Map.of())));

      assertThat(db.schema().tables())
          .extracting(NodeTable::name)
          .containsExactly("Declared", "Entity");
      assertThat(db.<Integer>read(tx -> tx.count(tx.schema().table("Entity")))).isEqualTo(2);
    }
  }

  @Test
  void staleIdFindsNothingThoughItsRowIsReused() {
    try (Database db = Database.inMemory()) {
      long first = db.write(tx -> tx.createNode("N", Map.of()).id());
      db.update(tx -> tx.delete(tx.node(first).orElseThrow()));
      Node second = db.write(tx -> tx.createNode("N", Map.of()));

      assertThat(Ids.row(second.id())).isEqualTo(Ids.row(first));
      assertThat(db.<Boolean>read(tx -> tx.node(first).isPresent())).isFalse();
      assertThat(db.<Boolean>read(tx -> tx.node(second.id()).isPresent())).isTrue();
    }
  }

  @Test
  void successorOfASingleValuedEdgeHasAnotherId() {
    try (Database db = Database.inMemory()) {
      db.declare(Nodes.of("N"), Edges.of("N", "BOSS", "N").single());
      db.update(
          tx -> {
            Node node = tx.createNode("N", Map.of());
            Edge old = tx.createEdge(node, "BOSS", node);
            tx.delete(old);
            Edge successor = tx.createEdge(node, "BOSS", node);

            assertThat(tx.edge(old.id())).isEmpty();
            assertThat(tx.delete(old)).isFalse();
            assertThat(tx.edge(successor.id())).contains(successor);
          });
    }
  }

  private static long joinByManyTypes(WriteTx tx) {
    Node from = tx.createNode("N", Map.of());
    Node to = tx.createNode("N", Map.of());
    long id = 0;
    for (long type = 0; type < TYPES; type++) {
      id = tx.createEdge(from, "T" + type, to, Map.of("weight", type)).id();
    }
    return id;
  }

  private static List<Long> weights(ReadTx tx, Relation relation, Property weight) {
    var weights = new ArrayList<Long>();
    EdgeCursor edges = tx.cursor(relation.out());
    for (edges.seek(0); edges.next(); ) {
      weights.add(tx.getLong(weight, edges.edge()));
    }
    return weights;
  }

  private static Packing packing(Property property) {
    return ((StoredProperty) property).storage.packing();
  }
}
