package org.kithdb;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.kithdb.error.ConstraintException;
import org.kithdb.schema.Index;
import org.kithdb.schema.NodeTable;
import org.kithdb.schema.Nodes;
import org.kithdb.schema.Property;
import org.kithdb.schema.Type;
import org.kithdb.schema.Unique;

class IndexTest {
  private static final long BIG = 1L << 60;
  private static final List<Type> TYPES = List.of(Type.values());

  private static Object value(Type type, Random random) {
    int small = random.nextInt(21) - 10;
    return switch (type) {
      case BOOLEAN -> small > 0;
      case INT -> small;
      case LONG -> random.nextBoolean() ? small : BIG + small;
      case DOUBLE -> small == 10 ? Double.NaN : small == 9 ? -0.0 : small / 2.0;
      case DATE -> LocalDate.ofEpochDay(small);
      case DATETIME -> Instant.ofEpochMilli(small * 400L);
      case STRING -> "s" + small;
      case LIST -> List.of(small, "x");
      case ANY -> value(TYPES.get(random.nextInt(TYPES.size())), random);
    };
  }

  @ParameterizedTest
  @EnumSource
  void indexGivesWhatAScanGivesThroughChangesAndRollbacks(Type type) {
    var random = new Random(type.name().hashCode());
    try (Database db = Database.inMemory()) {
      db.declare(Nodes.of("N").property("indexed", type).property("plain", type));
      NodeTable table = db.schema().table("N");
      Property indexed = table.property("indexed");
      Property plain = table.property("plain");
      for (int round = 0; round < 40; round++) {
        if (round == 10) {
          db.declare(new Index("N", "indexed"));
        }
        try (OpenReadTx before = db.beginRead();
            OpenWriteTx tx = db.beginWrite()) {
          for (int i = 0; i < 60; i++) {
            int row = random.nextInt(tx.rowLimit(table) + 20);
            if (random.nextInt(8) == 0) {
              tx.deleteNode(table, row);
            } else {
              row = tx.exists(table, row) && random.nextBoolean() ? row : tx.addNode(table);
              Object value = random.nextInt(9) == 0 ? null : value(type, random);
              tx.set(indexed, row, value);
              tx.set(plain, row, value);
            }
          }
          for (ReadTx view : List.of(before, tx)) {
            Object probe = value(random.nextBoolean() ? type : Type.ANY, random);
            assertThat(view.findAll(indexed, probe)).isEqualTo(view.findAll(plain, probe));
            if (!(probe instanceof List || probe.equals(Double.NaN))) {
              assertThat(view.findBetween(indexed, probe, null))
                  .isEqualTo(view.findBetween(plain, probe, null));
              assertThat(view.findBetween(indexed, null, probe))
                  .isEqualTo(view.findBetween(plain, null, probe));
            }
          }
          if (round % 4 != 0) {
            tx.commit();
          }
        }
      }
      assertThat(db.check().faults()).isEmpty();
    }
  }

  @Test
  void numbersCompareExactlyAcrossClassesAndComeInOrder() {
    try (Database db = Database.inMemory()) {
      db.declare(Nodes.of("N").property("v", Type.ANY), new Index("N", "v"));
      db.update(
          tx -> {
            for (Object v : List.of(BIG + 1, 2.5, "2", 2, BIG, -0.0, Double.NaN, Long.MAX_VALUE)) {
              tx.createNode("N", Map.of("v", v));
            }
            assertThat(tx.findNodesBetween("N", "v", 0, BIG + 1))
                .extracting(node -> node.get("v"))
                .containsExactly(-0.0, 2, 2.5, BIG, BIG + 1);
            assertThat(tx.findNodes("N", "v", 2.0)).hasSize(1);
            assertThat(tx.findNodes("N", "v", (double) BIG)).hasSize(1);
            assertThat(tx.findNodes("N", "v", 0x1p63)).isEmpty();
            assertThat(tx.findNodes("N", "v", Double.NaN)).isEmpty();
            assertThatThrownBy(() -> tx.findNodesBetween("N", "v", 1, "9"))
                .hasMessageEndingWith("not 1 and 9.");
          });
    }
  }

  @Test
  void numericKeysCanBeIndexedForRanges() {
    try (Database db = Database.inMemory()) {
      db.declare(Nodes.of("N").key("id", Type.LONG), new Index("N", "id"));
      db.update(
          tx -> {
            List.of(9, 3, 5, 1).forEach(id -> tx.createNode("N", Map.of("id", id)));
            tx.delete(tx.findNode("N", 5).orElseThrow());
            assertThat(tx.findNodesBetween("N", "id", 2, null))
                .extracting(node -> node.get("id"))
                .containsExactly(3L, 9L);
          });
      assertThat(db.check().faults()).isEmpty();
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"LONG", "STRING", "ANY"})
  void uniqueValueIsRefusedTwiceAlsoAfterReopening(Type type, @TempDir Path folder) {
    Object taken = type == Type.STRING ? "7" : 7L;
    try (Database db = Database.open(folder)) {
      db.declare(Nodes.of("N").property("v", type), new Index("N", "v"), new Unique("N", "v"));
      db.update(tx -> tx.createNode("N", Map.of("v", taken)));
    }
    try (Database db = Database.open(folder)) {
      db.update(
          tx -> {
            Node holder = tx.findNode("N", "v", taken).orElseThrow();
            Node other = tx.createNode("N", Map.of());
            tx.createNode("N", Map.of());
            assertThatThrownBy(() -> tx.setProperty(other, "v", type == Type.ANY ? 7.0 : taken))
                .isInstanceOf(ConstraintException.class)
                .hasMessageContaining("already exists with label `N` and property `v` = ");
            tx.setProperty(holder, "v", taken);
            tx.delete(holder);
            tx.setProperty(other, "v", taken);
          });
      assertThat(db.check().faults()).isEmpty();
    }
  }

  @Test
  void uniqueIsNotDeclaredOverDuplicates() {
    try (Database db = Database.inMemory()) {
      db.declare(Nodes.of("N").key("id", Type.LONG));
      List<Object> values = Arrays.asList(BIG, BIG + 1, 3, "x", 3.0);
      db.update(
          tx -> {
            for (int id = 0; id < values.size(); id++) {
              tx.createNode("N", Map.of("id", id, "v", values.get(id)));
            }
          });
      assertThatThrownBy(() -> db.declare(new Unique("N", "v")))
          .hasMessage("N.v cannot be unique: N 2 and N 4 both have 3. Change one of them.");
      db.update(tx -> tx.createNode("N", Map.of("id", 9, "v", "x")));
      assertThat(db.<List<Node>>read(tx -> tx.findNodes("N", "v", "x"))).hasSize(2);
    }
  }
}
