package org.kithdb;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.kithdb.error.ConstraintException;
import org.kithdb.error.KithException;
import org.kithdb.error.SchemaException;
import org.kithdb.internal.catalog.DeclarationCodec;
import org.kithdb.internal.catalog.RelationView;
import org.kithdb.internal.value.Encoder;
import org.kithdb.schema.Adjacency;
import org.kithdb.schema.Alteration;
import org.kithdb.schema.Alteration.DeleteEdges;
import org.kithdb.schema.Alteration.DeleteNodes;
import org.kithdb.schema.Alteration.DeleteProperty;
import org.kithdb.schema.Alteration.DropDerivedList;
import org.kithdb.schema.Alteration.DropDerivedProperty;
import org.kithdb.schema.Alteration.DropKey;
import org.kithdb.schema.Alteration.RenameDerivedList;
import org.kithdb.schema.Alteration.RenameLabel;
import org.kithdb.schema.Alteration.RenameProperty;
import org.kithdb.schema.Alteration.RenameType;
import org.kithdb.schema.Alteration.Retype;
import org.kithdb.schema.DerivedCount;
import org.kithdb.schema.DerivedList;
import org.kithdb.schema.DerivedRoot;
import org.kithdb.schema.Drop;
import org.kithdb.schema.Edges;
import org.kithdb.schema.Index;
import org.kithdb.schema.IndexDeclaration;
import org.kithdb.schema.NodeTable;
import org.kithdb.schema.Nodes;
import org.kithdb.schema.Owner;
import org.kithdb.schema.Pattern;
import org.kithdb.schema.Property;
import org.kithdb.schema.Relation;
import org.kithdb.schema.Type;
import org.kithdb.schema.Unique;

class AlterationTest {
  private static final Owner CITY = Owner.label("City");
  private static final Owner ROAD = Owner.type("ROAD");
  private static final Pattern ROADS =
      Pattern.node("a", "City").and("b", "City").edge("r", "a", "ROAD", "b");

  private final Database db = Database.inMemory();
  private long lyon;
  private long nice;
  private long dock;
  private long road;
  private long lane;

  /** The dock is a City in another table, and its ROAD lies among the shared edges. */
  @BeforeEach
  void create() {
    db.declare(
        Nodes.of("City").key("name", Type.STRING).property("size", Type.INT),
        Edges.of("City", "ROAD", "City").property("km", Type.INT));
    db.update(
        tx -> {
          Node first =
              tx.createNode("City", Map.of("name", "Lyon", "size", 5, "motto", "Avant, avant"));
          Node second = tx.createNode("City", Map.of("name", "Nice", "size", 3));
          Node third = tx.createNode("Dock", Map.of("name", "Fos", "size", 1, "motto", 2.5));
          tx.addLabel(third, "City");
          for (int type = 0; type < 8; type++) {
            tx.createEdge(third, "T" + type, third);
          }
          lyon = first.id();
          nice = second.id();
          dock = third.id();
          road = tx.createEdge(first, "ROAD", second, Map.of("km", 470)).id();
          lane = tx.createEdge(third, "ROAD", first, Map.of("km", 300)).id();
          assertThat(tx.edge(lane).orElseThrow().table()).isInstanceOf(RelationView.class);
        });
  }

  @AfterEach
  void isSound() {
    try (db) {
      assertThat(db.check().faults()).isEmpty();
    }
  }

  static Stream<Alteration> alterations() {
    return Stream.of(
        new DeleteNodes("City"),
        new DeleteNodes("Dock"),
        new DeleteEdges("ROAD"),
        new DeleteProperty(CITY, "motto"),
        new DeleteProperty(ROAD, "km"),
        new DropKey("City"),
        new RenameLabel("City", "Town"),
        new RenameType("ROAD", "STREET"),
        new RenameProperty(CITY, "name", "title"),
        new RenameProperty(ROAD, "km", "length"),
        new Retype(CITY, "size", Type.DOUBLE),
        new Retype(CITY, "size", Type.ANY),
        new Retype(ROAD, "km", Type.LONG));
  }

  @ParameterizedTest
  @MethodSource("alterations")
  void rollbackAndOlderSnapshotKeepEverything(Alteration alteration) {
    db.declare(new Index("City", "size"));
    List<Object> before = db.read(AlterationTest::contents);
    try (OpenReadTx older = db.beginRead()) {
      try (OpenWriteTx undone = db.beginWrite()) {
        undone.declare(alteration);
        assertThat(contents(undone)).isNotEqualTo(before);
      }
      assertThat(db.read(AlterationTest::contents)).isEqualTo(before);
      db.declare(alteration);
      assertThat(contents(older)).isEqualTo(before);
    }
  }

  @ParameterizedTest
  @MethodSource("alterations")
  void repeatingItWithTheResultingSchemaDoesNothing(Alteration alteration) {
    db.declare(new Index("City", "size"), alteration);
    db.update(tx -> tx.declare(tx.schema().declarations()));
    long commit = db.read(ReadTx::commitNumber);
    db.update(
        tx -> {
          tx.declare(alteration);
          tx.declare(tx.schema().declarations());
        });
    assertThat(db.read(ReadTx::commitNumber)).isEqualTo(commit);
  }

  @Test
  void everyKindReadsBackFromTheLog() {
    List<Alteration> all =
        Stream.concat(
                alterations(),
                Stream.of(
                    new DropDerivedList("near"),
                    new DropDerivedProperty(ROAD, "uses"),
                    new RenameDerivedList("near", "close")))
            .toList();
    assertThat(all.stream().<Class<?>>map(Alteration::getClass))
        .contains(Alteration.class.getPermittedSubclasses());
    for (Alteration alteration : all) {
      var out = new Encoder();
      DeclarationCodec.write(out, alteration);
      assertThat(DeclarationCodec.read(Encoder.decode(out.toByteArray()))).isEqualTo(alteration);
    }
  }

  @Test
  void deletedLabelTakesItsBearersInEveryTableAndTheirIdsFindNothing() {
    NodeTable cities = db.schema().table("City");
    Property size = cities.property("size");
    Relation lanes = db.schema().relation("Dock", "ROAD", "City");
    db.declare(new Index("City", "size"), new DeleteNodes("City"));

    assertThat(db.schema().findTable("City")).isEmpty();
    assertThat(db.schema().declarations()).noneMatch(Index.class::isInstance);
    db.update(
        tx -> {
          tx.createNode("City", Map.of("size", "any"));
          tx.createNode("Dock", Map.of());
          assertThat(Stream.of(lyon, nice, dock).flatMap(id -> tx.node(id).stream())).isEmpty();
          assertThat(Stream.of(road, lane).flatMap(id -> tx.edge(id).stream())).isEmpty();
          assertThatThrownBy(() -> tx.count(cities)).isInstanceOf(SchemaException.class);
          assertThatThrownBy(() -> tx.getInt(size, 0)).isInstanceOf(SchemaException.class);
          assertThatThrownBy(() -> tx.count(lanes)).isInstanceOf(SchemaException.class);
        });
  }

  @Test
  void nodeThatHasLostTheLabelIsLeftAlone() {
    db.update(tx -> tx.removeLabel(tx.node(lyon).orElseThrow(), "City"));
    Map<String, Object> before = properties(lyon);

    db.declare(
        new Retype(CITY, "size", Type.DOUBLE),
        new RenameProperty(CITY, "name", "title"),
        new DeleteProperty(CITY, "motto"));
    assertThat(properties(nice)).isEqualTo(Map.of("title", "Nice", "size", 3.0));
    assertThat(properties(dock)).isEqualTo(Map.of("title", "Fos", "size", 1.0));
    db.declare(new DeleteNodes("City"), new RenameLabel("Dock", "City"));

    assertThat(properties(lyon)).isEqualTo(before);
    List<String> labels = db.read(tx -> tx.node(lyon).orElseThrow().labels());
    assertThat(labels).isEmpty();
  }

  @Test
  void refusedRetypeNamesAValueAndHasNoEffect() {
    db.update(
        tx -> {
          assertThatThrownBy(() -> tx.declare(new Retype(CITY, "motto", Type.STRING)))
              .isInstanceOf(SchemaException.class)
              .hasMessageContaining("City.motto", "STRING", "2.5");
          tx.setProperty(tx.node(lyon).orElseThrow(), "motto", true);
        });
    assertThat(properties(lyon)).containsEntry("motto", true);
  }

  @Test
  void retypeBindsLaterValuesAndKeepsIds() {
    db.declare(new Retype(CITY, "size", Type.LONG), new Retype(ROAD, "km", Type.DOUBLE));
    db.update(
        tx -> {
          tx.setProperty(tx.node(lyon).orElseThrow(), "size", 1L << 40);
          for (long id : List.of(road, lane)) {
            Edge edge = tx.edge(id).orElseThrow();
            assertThat(edge.get("km")).isInstanceOf(Double.class);
            assertThatThrownBy(() -> tx.setProperty(edge, "km", "far"))
                .isInstanceOf(SchemaException.class);
          }
        });
    assertThatThrownBy(() -> db.declare(new Retype(CITY, "size", Type.INT)))
        .hasMessageContaining("1099511627776");
    db.declare(new Retype(ROAD, "km", Type.INT));
    Object km = db.read(tx -> tx.edge(lane).orElseThrow().get("km"));
    assertThat(km).isEqualTo(300);
  }

  @Test
  void keyIsDroppedBeforeItIsDeletedOrReplaced() {
    assertThatThrownBy(() -> db.declare(new DeleteProperty(CITY, "name")))
        .hasMessageContaining("Drop that key");
    assertThatThrownBy(() -> db.declare(new DeleteProperty(Owner.label("Dock"), "name")))
        .isInstanceOf(KithException.class);
    db.declare(
        new DropKey("City"),
        new Retype(CITY, "size", Type.LONG),
        Nodes.of("City").key("size", Type.LONG));
    db.update(tx -> tx.createNode("City", Map.of("name", "Lyon", "size", 9)));
    long found = db.read(tx -> tx.findNode("City", 5).orElseThrow().id());
    assertThat(found).isEqualTo(lyon);
  }

  @Test
  void constraintsFollowARename() {
    db.declare(new Unique("City", "size"), new Index("City", "motto", "mottos"));
    db.declare(
        new RenameLabel("City", "Town"), new RenameProperty(Owner.label("Town"), "size", "rank"));

    assertThat(db.schema().declarations())
        .filteredOn(IndexDeclaration.class::isInstance)
        .containsExactlyInAnyOrder(
            new Unique("Town", "rank"), new Index("Town", "motto", "mottos"));
    assertThatThrownBy(
            () -> db.update(tx -> tx.createNode("Town", Map.of("name", "Pau", "rank", 1))))
        .isInstanceOf(ConstraintException.class);
  }

  @Test
  void renameNeverOverwrites() {
    for (Alteration clash :
        List.of(
            new RenameLabel("City", "Dock"),
            new RenameType("ROAD", "T7"),
            new RenameProperty(CITY, "size", "motto"))) {
      assertThatThrownBy(() -> db.declare(clash))
          .isInstanceOf(SchemaException.class)
          .hasMessageContaining("already");
    }
  }

  @Test
  void whatDerivedDataReadsIsRefusedUntilThatIsDropped() {
    db.update(tx -> tx.removeLabel(tx.node(dock).orElseThrow(), "City"));
    db.declare(
        DerivedCount.of("roads", ROADS, "a"),
        DerivedList.of("near", ROADS, "b").per("a").orderBy("r.km").inline("b.roads"));
    Adjacency near = db.schema().list("near");
    for (Alteration blocked :
        List.of(
            new DeleteProperty(ROAD, "km"),
            new RenameProperty(ROAD, "km", "length"),
            new Retype(ROAD, "km", Type.LONG),
            new DropDerivedProperty(CITY, "roads"))) {
      assertThatThrownBy(() -> db.declare(blocked)).hasMessageContaining("derived list near");
    }
    db.declare(new RenameDerivedList("near", "close"));
    int degree =
        db.read(tx -> tx.degree(tx.schema().list("close"), tx.node(lyon).orElseThrow().row()));
    assertThat(degree).isOne();
    assertThatThrownBy(() -> db.read(tx -> tx.degree(near, 0))).isInstanceOf(SchemaException.class);

    db.declare(
        new DropDerivedList("close"),
        new Retype(ROAD, "km", Type.LONG),
        new RenameProperty(CITY, "roads", "ways"));
    db.update(
        tx -> tx.createEdge(tx.node(lyon).orElseThrow(), "ROAD", tx.node(nice).orElseThrow()));
    assertThat(properties(lyon)).containsEntry("ways", 2).doesNotContainKey("roads");
    for (Alteration blocked :
        List.of(
            new DeleteNodes("City"), new RenameLabel("City", "Town"), new DeleteEdges("ROAD"))) {
      assertThatThrownBy(() -> db.declare(blocked))
          .hasMessageContaining("derived property City.ways");
    }
    db.declare(new DropDerivedProperty(CITY, "ways"), new DeleteEdges("ROAD"));
    assertThat(properties(lyon)).doesNotContainKey("ways");
  }

  @Test
  void droppedRootNoLongerRefusesACycle() {
    db.declare(Edges.of("City", "IN", "City").single(), new DerivedRoot("City", "top", "IN"));
    db.update(tx -> tx.createEdge(tx.node(lyon).orElseThrow(), "IN", tx.node(nice).orElseThrow()));
    db.declare(new RenameProperty(CITY, "top", "root"));
    Consumer<WriteTx> cycle =
        tx -> tx.createEdge(tx.node(nice).orElseThrow(), "IN", tx.node(lyon).orElseThrow());
    assertThatThrownBy(() -> db.update(cycle)).hasMessageContaining("City.root");
    db.declare(new DropDerivedProperty(CITY, "root"));
    db.update(cycle);
  }

  @Test
  void droppingDerivedDataNeverDestroysValues() {
    assertThatThrownBy(() -> db.declare(new DropDerivedProperty(CITY, "size")))
        .hasMessageContaining("does not derive");
    assertThatThrownBy(() -> db.declare(new Drop("City")))
        .hasMessageContaining("Alteration.DeleteNodes");
  }

  @Test
  void spaceOfWhatHasEndedIsReused(@TempDir Path folder) throws IOException {
    long[] sizes = new long[12];
    for (int round = 0; round < sizes.length; round++) {
      try (Database stored = Database.open(folder)) {
        stored.declare(
            Nodes.of("N").key("id", Type.LONG).dictionary("word").property("n", Type.INT),
            Edges.of("N", "R", "N"));
        Pattern links = Pattern.node("a", "N").and("b", "N").edge("a", "R", "b");
        stored.declare(DerivedList.of("all", links, "b").per("a"), new Index("N", "n"));
        stored.update(
            tx -> {
              for (int i = 0; i < 2000; i++) {
                Node node =
                    tx.createNode(
                        "N",
                        Map.of(
                            "id", i, "n", i, "word", "w".repeat(200) + i, "text", "t".repeat(200)));
                tx.createEdge(node, "R", node);
              }
            });
        stored.declare(
            new Retype(Owner.label("N"), "n", Type.LONG),
            new DeleteProperty(Owner.label("N"), "text"),
            new DropDerivedList("all"),
            new DeleteNodes("N"));
      }
      sizes[round] = Files.size(folder.resolve("graph"));
    }
    assertThat(sizes[sizes.length - 1]).isEqualTo(sizes[3]);
  }

  private Map<String, Object> properties(long node) {
    return db.read(tx -> tx.node(node).orElseThrow().properties());
  }

  private static List<Object> contents(ReadTx tx) {
    var all = new ArrayList<Object>(tx.schema().declarations());
    tx.schema().relations().forEach(relation -> all.add(tx.count(relation)));
    for (String label : List.of("City", "Dock", "Town")) {
      tx.nodes(label)
          .forEach(
              node -> {
                all.addAll(List.of(node.id(), node.labels(), node.properties()));
                node.edges(Direction.BOTH)
                    .forEach(
                        edge ->
                            all.addAll(
                                List.of(
                                    edge.id(),
                                    edge.type(),
                                    edge.table().isSingle(),
                                    edge.properties())));
              });
      all.add(tx.findNodes(label, "size", 1).size());
      all.add(tx.findNodes(label, "motto", 2.5).size());
    }
    return all;
  }
}
