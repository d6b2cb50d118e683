package org.kithdb;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.kithdb.error.ConstraintException;
import org.kithdb.error.SchemaException;
import org.kithdb.schema.DerivedCount;
import org.kithdb.schema.DerivedList;
import org.kithdb.schema.Drop;
import org.kithdb.schema.Edges;
import org.kithdb.schema.Index;
import org.kithdb.schema.Nodes;
import org.kithdb.schema.Pattern;
import org.kithdb.schema.Type;
import org.kithdb.schema.Unique;

class DropTest {
  private static void add(Database db, String... words) {
    db.update(tx -> List.of(words).forEach(word -> tx.createNode("N", Map.of("word", word))));
  }

  private static int found(ReadTx tx, String word) {
    return tx.findNodes("N", "word", word).size();
  }

  @ParameterizedTest
  @CsvSource({
    "City, a label",
    "Port, a label",
    "ROAD, an edge type",
    "City-ROAD-City, an edge type",
    "size, a property",
    "City.size, a property",
    "km, a property",
    "roads, a derived property",
    "near, a derived list"
  })
  void whatIsNoIndexIsRefusedAndNotIgnored(String name, String kind) {
    Pattern road = Pattern.node("a", "City").and("b", "City").edge("a", "ROAD", "b");
    try (Database db = Database.inMemory()) {
      db.declare(
          Nodes.of("City").property("size", Type.INT).extraLabel("Port"),
          Edges.of("City", "ROAD", "City").property("km", Type.INT),
          DerivedCount.of("roads", road, "a"),
          DerivedList.of("near", road, "b").per("a"));

      assertThatThrownBy(() -> db.declare(new Drop(name)))
          .isInstanceOf(SchemaException.class)
          .hasMessageStartingWith(name + " is " + kind + ",");
    }
  }

  @Test
  void aDropMayBeRepeatedAlsoWhereTheIndexWasNamedForItsProperty() {
    try (Database db = Database.inMemory()) {
      db.declare(Nodes.of("N").property("word", Type.STRING), new Index("N", "word", "word"));
      db.declare(new Drop("word"));
      db.declare(new Drop("word"), new Drop("never declared"));

      assertThat(db.schema().declarations()).noneMatch(Index.class::isInstance);
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"STRING", "ANY"})
  void everySnapshotFindsItsNodesAcrossADropAndARebuild(Type type) {
    try (Database db = Database.inMemory()) {
      db.declare(Nodes.of("N").property("word", type), new Index("N", "word", "words"));
      add(db, "a", "b");
      try (OpenReadTx indexed = db.beginRead()) {
        db.declare(new Drop("words"));
        add(db, "a");
        try (OpenReadTx dropped = db.beginRead()) {
          db.declare(new Index("N", "word", "words"));
          add(db, "a");
          assertThat(found(indexed, "a")).isEqualTo(1);
          assertThat(indexed.schema().declarations()).hasSize(2);
          assertThat(found(dropped, "a")).isEqualTo(2);
          assertThat(dropped.schema().declarations()).hasSize(1);
        }
      }
      assertThat(db.<Integer>read(tx -> found(tx, "a"))).isEqualTo(3);
      assertThat(db.check().faultCount()).isZero();
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"STRING", "ANY"})
  void aDropThatIsRolledBackLeavesTheConstraint(Type type) {
    try (Database db = Database.inMemory()) {
      db.declare(Nodes.of("N").property("word", type), new Unique("N", "word"));
      add(db, "a");
      try (OpenWriteTx tx = db.beginWrite()) {
        tx.declare(new Drop("unique_N_word"));
        tx.createNode("N", Map.of("word", "a"));
      }
      add(db, "b");
      assertThatThrownBy(() -> add(db, "a")).isInstanceOf(ConstraintException.class);
      assertThatThrownBy(() -> add(db, "b")).isInstanceOf(ConstraintException.class);
      assertThat(db.check().faultCount()).isZero();
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void namesAndDropsSurviveReopening(boolean checkpoints, @TempDir Path folder) throws IOException {
    Nodes table = Nodes.of("N").property("word", Type.ANY);
    Path copy = Files.createDirectory(folder.resolve("copy"));
    try (Database db = Database.open(folder.resolve("db"))) {
      db.declare(table, new Unique("N", "word", "once"), new Index("N", "word", "old"));
      add(db, "a");
      db.declare(new Drop("once"), new Drop("old"), new Index("N", "word", "new"), Nodes.of("M"));
      add(db, "a");
      if (checkpoints) {
        db.checkpoint();
      }
      // Copied while it is open, since closing would leave no log to replay.
      try (Stream<Path> files = Files.walk(folder.resolve("db"))) {
        for (Path file : files.skip(1).toList()) {
          Files.copy(file, copy.resolve(folder.resolve("db").relativize(file)));
        }
      }
    }
    try (Database db = Database.open(copy)) {
      assertThat(db.schema().declarations())
          .containsExactly(table, Nodes.of("M"), new Index("N", "word", "new"));
      add(db, "a");
      assertThat(db.<Integer>read(tx -> found(tx, "a"))).isEqualTo(3);
      assertThat(db.check().faultCount()).isZero();
    }
  }

  @Test
  void aConstraintKeepsTheIndexThatItShared() {
    try (Database db = Database.inMemory()) {
      db.declare(
          Nodes.of("N").property("word", Type.ANY),
          new Index("N", "word", "fast"),
          new Unique("N", "word"));
      add(db, "a");
      assertThatThrownBy(
              () -> db.declare(Nodes.of("N"), new Drop("none"), new Index("M", "word", "fast")))
          .hasMessageContaining("name fast is taken");
      db.declare(new Drop("fast"));
      assertThatThrownBy(() -> add(db, "a")).isInstanceOf(ConstraintException.class);
      assertThat(db.check().faultCount()).isZero();
    }
  }
}
