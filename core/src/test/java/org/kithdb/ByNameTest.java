package org.kithdb;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.kithdb.Direction.BOTH;
import static org.kithdb.Direction.IN;
import static org.kithdb.Direction.OUT;

import java.nio.file.Path;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.kithdb.error.ConstraintException;
import org.kithdb.error.SchemaException;
import org.kithdb.schema.Edges;
import org.kithdb.schema.Nodes;
import org.kithdb.schema.Type;

class ByNameTest {
  private final Database db = Database.inMemory();

  @AfterEach
  void close() {
    db.close();
  }

  private static Node city(WriteTx tx, String name) {
    return tx.createNode("City", Map.of("name", name));
  }

  private static List<Object> names(List<Node> nodes) {
    return nodes.stream().map(node -> node.get("name")).toList();
  }

  @Test
  void graphWithNoSchemaSurvivesReopeningWithItsIds(@TempDir Path folder) {
    Map<String, Object> values =
        Map.of("name", "Oslo", "founded", LocalDate.of(1040, 1, 1), "codes", List.of(1, "NO"));
    long road;
    try (Database first = Database.open(folder)) {
      road =
          first.write(
              tx ->
                  tx.createEdge(
                          tx.createNode("City", values),
                          "ROAD",
                          city(tx, "Bergen"),
                          Map.of("km", 463.5))
                      .id());
    }
    try (Database again = Database.open(folder);
        OpenReadTx tx = again.beginRead()) {
      Edge edge = tx.edge(road).orElseThrow();
      assertThat(edge.properties()).isEqualTo(Map.of("km", 463.5));
      assertThat(edge.source().properties()).isEqualTo(values);
      assertThat(edge.target()).isEqualTo(tx.findNode("City", "name", "Bergen").orElseThrow());
      assertThat(tx.node(edge.source().id())).contains(edge.source());
      assertThat(tx.node(road)).isEmpty();
      assertThat(tx.node(-1)).isEmpty();
      assertThat(tx.edge(Long.MAX_VALUE)).isEmpty();
    }
  }

  @Test
  void unknownNamesFindNothingAndDeclareNothing() {
    db.update(tx -> tx.setProperty(city(tx, "Oslo"), "absent", null));
    try (OpenReadTx tx = db.beginRead()) {
      Node oslo = tx.nodes("City").findFirst().orElseThrow();
      assertThat(tx.nodes("Town")).isEmpty();
      assertThat(tx.findNodes("City", "absent", 1)).isEmpty();
      assertThat(oslo.get("absent")).isNull();
      assertThat(oslo.edges(BOTH, "FERRY")).isEmpty();
      assertThat(oslo.table().properties()).hasSize(1);
    }
  }

  @Test
  void edgesOfEveryShapeAreFoundInEachDirectionAndLoopsOnce() {
    db.declare(
        Nodes.of("City"),
        Edges.of("City", "TWIN", "City").undirected(),
        Edges.of("City", "CAPITAL", "City").single());
    db.update(
        tx -> {
          Node a = city(tx, "a");
          Node b = city(tx, "b");
          tx.createEdge(a, "ROAD", b);
          tx.createEdge(a, "ROAD", b);
          tx.createEdge(a, "ROAD", a);
          tx.createEdge(b, "TWIN", a, Map.of("since", 1990));
          tx.createEdge(a, "CAPITAL", b);
          tx.createEdge(tx.createNode("Port", Map.of("name", "p")), "ROAD", a);

          assertThat(names(a.neighbours(OUT, "ROAD"))).containsExactly("a", "b", "b");
          assertThat(names(a.neighbours(IN, "ROAD"))).containsExactly("a", "p");
          assertThat(names(a.neighbours(BOTH, "ROAD"))).containsExactly("a", "b", "b", "p");
          assertThat(names(a.neighbours(OUT, "TWIN"))).containsExactly("b");
          assertThat(names(b.neighbours(IN, "CAPITAL", "TWIN"))).containsExactly("a", "a");
          assertThat(a.edges(BOTH)).hasSize(6);

          assertThat(tx.delete(a)).isTrue();
          assertThat(tx.delete(a)).isFalse();
          assertThat(b.edges(BOTH)).isEmpty();
        });
    assertThat(db.check().faults()).isEmpty();
  }

  @Test
  void deletedSingleEdgeIsNotItsSuccessor() {
    db.declare(Nodes.of("City"), Edges.of("City", "CAPITAL", "City").single());
    db.update(
        tx -> {
          Node a = city(tx, "a");
          Edge old = tx.createEdge(a, "CAPITAL", city(tx, "b"));
          tx.delete(old);
          tx.createEdge(a, "CAPITAL", city(tx, "c"), Map.of("since", 1814));
          assertThat(old.get("since")).isNull();
          assertThat(old.properties()).isEmpty();
          assertThat(tx.delete(old)).isFalse();
          assertThatThrownBy(() -> tx.setProperty(old, "x", 1))
              .isInstanceOf(ConstraintException.class);
          assertThat(names(a.neighbours(OUT))).containsExactly("c");
        });
  }

  @Test
  void refusedNodeLeavesNothingBehind() {
    db.declare(Nodes.of("City").key("id", Type.LONG).property("area", Type.DOUBLE));
    db.update(
        tx -> {
          assertThatThrownBy(() -> tx.createNode("City", Map.of("id", 1, "area", "large")))
              .isInstanceOf(SchemaException.class)
              .hasMessageContaining("City.area holds DOUBLE");
          assertThatThrownBy(() -> tx.createNode("City", Map.of("id", "1")))
              .hasMessage("A City needs a LONG for its key, id, and was given \"1\".");
          assertThat(tx.nodes("City")).isEmpty();
          tx.createNode("City", Map.of("id", 1, "area", 454L));
          assertThat(tx.findNode("City", 1).orElseThrow().get("area")).isEqualTo(454.0);
        });
  }

  @Test
  void extraLabelsFindNodesAcrossTables() {
    db.update(
        tx -> {
          Node oslo = city(tx, "Oslo");
          city(tx, "Hamar");
          tx.addLabel(oslo, "Port");
          tx.createNode("Port", Map.of("name", "Narvik"));
          assertThat(oslo.labels()).containsExactly("City", "Port");
          assertThat(names(tx.findNodesBetween("Port", "name", "A", null)))
              .containsExactly("Narvik", "Oslo");
          tx.removeLabel(oslo, "Port");
          assertThat(names(tx.nodes("Port").toList())).containsExactly("Narvik");
          tx.addLabel(oslo, "_");
          assertThat(tx.nodes("_")).containsExactly(oslo);
        });
  }

  @Test
  void keyFindsTheLabelsOwnNodeWhicheverTablesShareTheLabel() {
    db.declare(
        Nodes.of("Village"),
        Nodes.of("City").key("name", Type.STRING),
        Nodes.of("Port").key("name", Type.STRING));
    db.update(
        tx -> {
          city(tx, "Oslo");
          Node bergen = city(tx, "Bergen");
          tx.addLabel(bergen, "Port");
          Node harbour = tx.createNode("Port", Map.of("name", "Oslo"));

          assertThat(tx.findNode("Port", "Oslo")).contains(harbour);
          assertThat(tx.findNode("Port", "Bergen")).contains(bergen);
          assertThat(tx.findNode("Port", "Hamar")).isEmpty();
          assertThatThrownBy(() -> tx.findNode("Village", 1))
              .hasMessageContaining("no primary key");
        });
  }

  @Test
  void searchForWhatCannotBeStoredIsRefused() {
    db.declare(Nodes.of("City").key("id", Type.LONG));
    db.update(
        tx -> {
          tx.createNode("City", Map.of("id", 1, "area", 1.5));
          assertThatThrownBy(() -> tx.findNode("City", (short) 1)).hasMessageContaining("Short");
          assertThat(tx.findNodes("City", "area", 1.5f)).hasSize(1);
          assertThatThrownBy(() -> tx.findNodes("City", "area", List.of(new char[1])))
              .hasMessageContaining("char[]");
          assertThat(tx.findNodes("City", "area", Double.NaN)).isEmpty();
        });
  }

  @Test
  void keyIsDeclaredLateOnlyIfEveryNodeHasItsOwn() {
    db.update(tx -> List.of("Oslo", "Bergen", "Oslo").forEach(name -> city(tx, name)));
    Nodes keyed = Nodes.of("City").key("name", Type.STRING);
    assertThatThrownBy(() -> db.declare(keyed)).hasMessageContaining("two nodes have \"Oslo\"");

    db.update(tx -> tx.delete(tx.findNode("City", "name", "Oslo").orElseThrow()));
    db.declare(keyed);
    assertThat(db.<Boolean>read(tx -> tx.findNode("City", "Oslo").isPresent())).isTrue();
  }

  @Test
  void nodeServesOnlyItsOwnTransaction() {
    Node stale = db.write(tx -> city(tx, "Oslo"));
    assertThatThrownBy(() -> stale.get("name")).hasMessageContaining("has ended");
    assertThatThrownBy(() -> db.update(tx -> tx.delete(stale)))
        .hasMessageContaining("another transaction");

    try (OpenWriteTx tx = db.beginWrite()) {
      Node bergen = city(tx, "Bergen");
      tx.setProperty(bergen, "rain", true);
      assertThat(bergen.get("rain")).isEqualTo(true);
      tx.rollback();
      assertThatThrownBy(() -> bergen.get("name")).hasMessageContaining("has ended");
    }
    assertThat(db.<Long>read(tx -> tx.nodes("City").count())).isEqualTo(1);
  }

  @Test
  void olderSnapshotDoesNotSeeWhatWasDeclaredSince() {
    long oslo = db.write(tx -> city(tx, "Oslo").id());
    try (OpenReadTx before = db.beginRead()) {
      long port =
          db.write(
              tx -> {
                Node node = tx.node(oslo).orElseThrow();
                tx.setProperty(node, "size", 7);
                tx.addLabel(node, "Capital");
                return tx.createEdge(node, "HAS", tx.createNode("Port", Map.of())).target().id();
              });
      Node old = before.node(oslo).orElseThrow();
      assertThat(old.properties()).containsOnlyKeys("name");
      assertThat(old.labels()).containsExactly("City");
      assertThat(old.edges(BOTH)).isEmpty();
      assertThat(before.node(port)).isEmpty();
    }
  }
}
