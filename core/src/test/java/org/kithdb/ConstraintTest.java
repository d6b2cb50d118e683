package org.kithdb;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.kithdb.error.ConstraintException;
import org.kithdb.error.KithException;
import org.kithdb.schema.Alteration;
import org.kithdb.schema.Declaration;
import org.kithdb.schema.DerivedCount;
import org.kithdb.schema.Drop;
import org.kithdb.schema.Edges;
import org.kithdb.schema.Index;
import org.kithdb.schema.Key;
import org.kithdb.schema.NodeTable;
import org.kithdb.schema.Nodes;
import org.kithdb.schema.Owner;
import org.kithdb.schema.Pattern;
import org.kithdb.schema.Property;
import org.kithdb.schema.PropertyType;
import org.kithdb.schema.Required;
import org.kithdb.schema.Rule;
import org.kithdb.schema.Scope;
import org.kithdb.schema.Type;
import org.kithdb.schema.Typed;
import org.kithdb.schema.Unique;

class ConstraintTest {
  private final Database db = Database.inMemory();

  @AfterEach
  void checkAndClose() {
    try (db) {
      assertThat(db.check().faults()).isEmpty();
    }
  }

  private static Node sequel(WriteTx tx, Map<String, ?> properties) {
    Node node = tx.createNode("Sequel", properties);
    tx.addLabel(node, "Movie");
    return node;
  }

  private void refuses(Consumer<WriteTx> change, String why) {
    assertThatThrownBy(() -> db.update(change))
        .isInstanceOf(KithException.class)
        .hasMessageContaining(why);
  }

  @Test
  void aTablesKeyAndTypesBindItsLabelInOtherTables() {
    db.declare(Nodes.of("Movie").key("id", Type.LONG).property("year", Type.INT));
    db.update(
        tx -> {
          Node first = tx.createNode("Movie", Map.of("id", 1));
          Node second = sequel(tx, Map.of("id", 2));
          assertThat(tx.findNode("Movie", 1)).contains(first);
          assertThat(tx.findNode("Movie", 2)).contains(second);
          assertThat(tx.findNodes("Movie", "id", 2.0)).containsExactly(second);
        });
    refuses(tx -> sequel(tx, Map.of("id", 1)), "already exists with label `Movie`");
    refuses(tx -> sequel(tx, Map.of("id", 2)), "already exists with label `Movie`");
    refuses(tx -> tx.createNode("Movie", Map.of("id", 2)), "already exists with label `Movie`");
    refuses(tx -> tx.setProperty(tx.findNode("Movie", 1).orElseThrow(), "id", 2), "already exists");
    refuses(tx -> tx.setProperty(tx.findNode("Movie", 2).orElseThrow(), "id", 1), "already exists");
    refuses(tx -> sequel(tx, Map.of()), "must have the property `id`");
    refuses(tx -> sequel(tx, Map.of("id", "3")), "Movie.id holds LONG");
    refuses(
        tx -> tx.setProperty(tx.findNode("Movie", 2).orElseThrow(), "year", "old"),
        "Movie.year holds INT");
    db.update(
        tx -> {
          tx.removeLabel(tx.findNode("Movie", 2).orElseThrow(), "Movie");
          tx.createNode("Movie", Map.of("id", 2));
        });
  }

  @Test
  void aKeyOrATypeIsNotDeclaredOverNodesElsewhereThatBreakIt() {
    db.update(
        tx -> {
          tx.createNode("Movie", Map.of("id", 1, "code", "a"));
          sequel(tx, Map.of("id", 1, "code", "b", "year", "old"));
        });
    refuses(tx -> tx.declare(Nodes.of("Movie").key("id", Type.LONG)), "both have 1");
    refuses(tx -> tx.declare(Nodes.of("Movie").property("year", Type.INT)), "holds INT");
    db.declare(Nodes.of("Movie").key("code", Type.STRING));
    db.declare(
        new Alteration.RenameProperty(Owner.label("Movie"), "code", "key"),
        new Alteration.RenameLabel("Movie", "Film"));
    assertThat(db.<Object>read(tx -> tx.findNode("Film", "b").orElseThrow().get("year")))
        .isEqualTo("old");
    refuses(tx -> tx.createNode("Film", Map.of("key", "b")), "already exists");
  }

  @Test
  void aRefusedChangeHasNoEffectAndTheTransactionGoesOn() {
    db.declare(
        Nodes.of("Seat").property("row", Type.INT),
        new Unique(Scope.nodes("Seat", "row", "no")),
        new Typed(Scope.nodes("Seat", "no"), PropertyType.parse("INTEGER")));
    db.update(
        tx -> {
          tx.createNode("Seat", Map.of("row", 1, "no", 1));
          Node other = tx.createNode("Seat", Map.of("row", 2, "no", 1));
          Property row = tx.schema().table("Seat").property("row");
          assertThatThrownBy(() -> tx.setInt(row, tx.findAll(row, 2)[0], 1))
              .isInstanceOf(ConstraintException.class);
          assertThatThrownBy(() -> tx.setProperty(other, "no", "x"))
              .isInstanceOf(ConstraintException.class);
          assertThatThrownBy(() -> tx.createNode("Seat", Map.of("row", 1, "no", 1)))
              .isInstanceOf(ConstraintException.class);
          assertThat(other.properties()).isEqualTo(Map.of("row", 2, "no", 1));
        });
    assertThat(db.<Long>read(tx -> tx.nodes("Seat").count())).isEqualTo(2);
  }

  @Test
  void anIndexFollowsADerivedCountThatIsDeclaredAfterIt() {
    db.declare(new Index("City", "roads"), Nodes.of("City"), Edges.of("City", "ROAD", "City"));
    Consumer<WriteTx> addRoad =
        tx ->
            tx.createEdge(
                tx.createNode("City", Map.of()), "ROAD", tx.createNode("City", Map.of()), Map.of());
    db.update(addRoad);
    db.declare(
        DerivedCount.of(
            "roads", Pattern.node("a", "City").and("b", "City").edge("a", "ROAD", "b"), "a"));
    db.update(addRoad);
    assertThat(db.<Integer>read(tx -> tx.findNodes("City", "roads", 1).size())).isEqualTo(2);
    refuses(tx -> tx.declare(new Unique("City", "roads")), "roads");
  }

  @Test
  void aBulkLoadBuildsItsIndexesAndKeepsAKeyAcrossTables(@TempDir Path folder) {
    assertThatThrownBy(() -> load(folder.resolve("twice"), 1)).hasMessageContaining("both have 1");
    load(folder.resolve("db"), 2);
    try (Database loaded = Database.open(folder.resolve("db"))) {
      assertThat(loaded.<Boolean>read(tx -> tx.findNode("Movie", 2).isPresent())).isTrue();
      assertThat(loaded.<Integer>read(tx -> tx.findNodesBetween("Movie", "id", 0, null).size()))
          .isEqualTo(2);
      assertThat(loaded.check().faults()).isEmpty();
    }
  }

  private static void load(Path folder, long sequelsKey) {
    List<Declaration> schema =
        List.of(
            Nodes.of("Movie").key("id", Type.LONG),
            Nodes.of("Sequel").key("id", Type.LONG).extraLabel("Movie"),
            new Index("Movie", "id"));
    try (BulkLoad load = BulkLoad.create(folder, schema)) {
      NodeTable movies = load.schema().table("Movie");
      NodeTable sequels = load.schema().table("Sequel");
      BulkWriter writer = load.writer();
      writer.setLong(movies.property("id"), load.addRows(movies, 1), 1);
      writer.setLong(sequels.property("id"), load.addRows(sequels, 1), sequelsKey);
      writer.setLabel(sequels.label("Movie"), 0);
      load.commit();
    }
  }

  @Test
  void everyKindOfRuleAndEveryDroppedNameSurvivesReopening(@TempDir Path folder) {
    List<Rule> rules =
        List.of(
            new Index(Scope.edges("R", "a", "b"), true, "text"),
            new Unique(Scope.edges("R", "a")),
            new Key(Scope.nodes("L", "a", "b")),
            new Required(Scope.edges("R", "a")),
            new Typed(Scope.nodes("L", "a"), PropertyType.parse("LIST<DATE NOT NULL> | POINT")));
    for (int start = 0; start < 2; start++) {
      try (Database again = Database.open(folder)) {
        if (start == 0) {
          again.declare(
              Nodes.of("N").property("word", Type.STRING), new Index("N", "word", "word"));
          again.update(tx -> tx.declare(rules));
        }
        again.declare(new Drop("word"));
        assertThat(again.schema().declarations())
            .filteredOn(Rule.class::isInstance)
            .isEqualTo(rules);
      }
    }
  }
}
