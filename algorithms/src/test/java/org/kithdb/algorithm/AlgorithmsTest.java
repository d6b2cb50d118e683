package org.kithdb.algorithm;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.kithdb.Database;
import org.kithdb.Direction;
import org.kithdb.Node;
import org.kithdb.OpenReadTx;
import org.kithdb.ReadTx;
import org.kithdb.error.CancelledException;
import org.kithdb.error.KithException;
import org.kithdb.procedure.Procedure;
import org.kithdb.procedure.Procedures;
import org.kithdb.schema.NodeTable;
import org.kithdb.schema.Nodes;
import org.kithdb.schema.Type;

/** A small road map. Its ranks, triangles, communities and routes were computed by NetworkX 3.6. */
class AlgorithmsTest {
  private static final String ROADS =
      """
      Oslo Bergen 460, Oslo Hamar 130, Hamar Oslo 130, Oslo Geilo 220, Geilo Bergen 235,
      Geilo Bergen 230, Hamar Geilo 210, Bergen Bergen 5, Bergen Molde 450, Molde Bodo 900,
      Bodo Narvik 300, Narvik Molde 1100, Narvik Alta 480, Bodo Alta 790\
      """;

  private static final List<Function<ReadTx, List<?>>> WHOLE_GRAPH =
      List.of(PageRank.of()::run, Components.of()::run, Triangles.of()::run, Communities.of()::run);

  private static final ShortestPath NORTH = ShortestPath.between("City", "Oslo", "Alta");

  private final Database db = Database.inMemory();

  @BeforeEach
  void drawTheMap() {
    db.declare(Nodes.of("City").key("name", Type.STRING));
    db.update(
        tx -> {
          List.of("Oslo", "Bergen", "Hamar", "Geilo", "Molde", "Bodo", "Narvik", "Alta", "Vardo")
              .forEach(name -> tx.createNode("City", Map.of("name", name)));
        });
    for (String road : ROADS.split(",\\s", -1)) {
      String[] words = road.split(" ", -1);
      link(words[0], "ROAD", words[1], Map.of("km", Integer.valueOf(words[2])));
    }
  }

  @AfterEach
  void close() {
    db.close();
  }

  @Test
  void ranksAreThoseOfNetworkX() {
    List<PageRank.Row> rows = db.read(PageRank.of("City").along("ROAD").limit(4)::run);

    assertThat(rows).map(PageRank.Row::key).containsExactly("Bergen", "Bodo", "Molde", "Alta");
    assertThat(rows.stream().mapToDouble(PageRank.Row::rank).toArray())
        .containsExactly(
            new double[] {0.19297844, 0.17220491, 0.16213108, 0.15330233}, within(1e-7));
  }

  @Test
  void nodeThatHasLostItsLabelIsTakenOnlyByThoseThatItHas() {
    db.update(
        tx -> {
          tx.createNode(NodeTable.UNLABELLED, Map.of());
          Node alta = tx.findNode("City", "Alta").orElseThrow();
          tx.addLabel(alta, "Ruin");
          tx.removeLabel(alta, "City");
        });

    assertThat(db.read(PageRank.of("City")::run))
        .map(PageRank.Row::key)
        .hasSize(8)
        .doesNotContain("Alta");
    assertThat(db.read(PageRank.of()::run))
        .map(PageRank.Row::label)
        .containsOnly(NodeTable.UNLABELLED, "Ruin", "City");
  }

  @Test
  void keyFindsTheBearerOfALabelInAnyTable() {
    db.declare(Nodes.of("Port").key("name", Type.STRING));
    db.update(
        tx -> {
          Node oslo = tx.findNode("City", "Oslo").orElseThrow();
          tx.addLabel(tx.findNode("City", "Bergen").orElseThrow(), "Port");
          tx.createEdge(tx.createNode("Port", Map.of("name", "Oslo")), "SERVES", oslo);
        });

    assertThat(db.read(ShortestPath.between("Port", "Oslo", "Bergen")::run))
        .map(row -> row.label() + " " + row.key())
        .containsExactly("Port Oslo", "City Oslo", "City Bergen");
  }

  @Test
  void trianglesAndCommunitiesAreThoseOfNetworkX() {
    assertThat(db.read(Triangles.of().limit(5)::run))
        .map(row -> row.key() + " " + row.triangles())
        .containsExactly("Oslo 2", "Geilo 2", "Bodo 2", "Narvik 2", "Bergen 1");
    assertThat(db.read(Communities.of()::run))
        .map(Communities.Row::community)
        .containsExactlyElementsOf(
            List.of("Oslo", "Oslo", "Oslo", "Oslo", "Molde", "Molde", "Molde", "Molde", "Vardo")
                .stream()
                .map(this::id)
                .toList());
  }

  @Test
  void routesAreThoseOfNetworkX() {
    assertThat(db.read(NORTH::run))
        .map(ShortestPath.Row::key)
        .containsExactly("Oslo", "Bergen", "Molde", "Bodo", "Alta");
    assertThat(db.read(NORTH.weight("km")::run))
        .hasSize(7)
        .last()
        .isEqualTo(new ShortestPath.Row("City", "Alta", id("Alta"), 2580, "ROAD", Direction.OUT));
    assertThat(db.read(ShortestPath.between("City", "Alta", "Oslo")::run)).isEmpty();
  }

  @Test
  void neighboursStopAtTheLimit() {
    Neighbours near = Neighbours.of("City", "Molde").depth(3);

    assertThat(db.read(near.limit(4)::run)).isEqualTo(db.read(near::run).subList(0, 4));
  }

  @Test
  void aKeyNeedsALabelOnlyIfSeveralLabelsFit() {
    db.declare(Nodes.of("Hotel").key("name", Type.STRING), Nodes.of("Gate").key("no", Type.LONG));
    db.update(
        tx -> {
          Node hotel = tx.createNode("Hotel", Map.of("name", "Alta"));
          Node gate = tx.createNode("Gate", Map.of("no", Long.MAX_VALUE));
          tx.createEdge(gate, "NEAR", hotel);
          tx.createEdge(gate, "NEAR", tx.createNode("Kiosk", Map.of()));
        });

    assertThat(db.read(byKey("9223372036854775807")::run))
        .extracting(Neighbours.Row::label, Neighbours.Row::key)
        .containsExactly(tuple("Hotel", "Alta"), tuple("Kiosk", null));
    assertThat(db.read(byKey("Alta").along("NEAR")::run))
        .map(Neighbours.Row::key)
        .containsExactly(Long.MAX_VALUE);
    assertThat(db.read(Components.of().along("NEAR")::run)).hasSize(3);
    assertRefused(byKey("Alta")::run, "Give one as the label: City, Hotel.");
    assertRefused(Neighbours.of("Kiosk", 0)::run, "Name a node with no key by its nodeId.");
    assertRefused(PageRank.of("City").along("NEAR")::run, "never have both ends among City");
  }

  @Test
  void unknownNamesAreRefusedWithTheChoices() {
    assertRefused(PageRank.of("city")::run, "no label \"city\". Choose from: City.");
    assertRefused(Triangles.of().along("RAIL")::run, "no edge type \"RAIL\". Choose from: ROAD.");
    assertRefused(NORTH.weight("miles")::run, "no edge property \"miles\". Choose from: km.");
    assertRefused(Neighbours.of("City", "Rome")::run, "No City has the key \"Rome\".");
    assertRefused(Neighbours.ofNodeId(-5)::run, "No node has the nodeId -5.");
  }

  @Test
  void aBadWeightIsRefusedEvenOffTheRoute() {
    link("Oslo", "FLIGHT", "Alta", Map.of());
    assertThat(db.read(NORTH.weight("km")::run)).hasSize(7);
    assertRefused(NORTH.along("ROAD", "FLIGHT").weight("km")::run, "FLIGHT has no property km");

    Map.<String, Map<String, ?>>of(
            "km = -1", Map.of("km", -1),
            "km = NaN", Map.of("km", Double.NaN),
            "km = \"9\"", Map.of("km", "9"),
            "no km", Map.of())
        .forEach(
            (fault, properties) -> {
              long edge = link("Vardo", "ROAD", "Alta", properties);
              assertRefused(NORTH.weight("km")::run, "from City Vardo to City Alta has " + fault);
              db.update(tx -> tx.delete(tx.edge(edge).orElseThrow()));
            });
  }

  @Test
  void parametersOutOfRangeAreRefused() {
    assertThatThrownBy(() -> PageRank.of().damping(1)).hasMessageContaining("from 0 to 0.99");
    assertThatThrownBy(() -> Triangles.of().limit(0)).hasMessageContaining("at least 1");
    assertThatThrownBy(() -> new Neighbours(null, "Oslo", 1L, null, null, null, null))
        .hasMessageContaining("either key or nodeId");
  }

  @Test
  void anEmptyGraphGivesNoRows() {
    try (Database empty = Database.inMemory()) {
      assertThat(WHOLE_GRAPH).allSatisfy(run -> assertThat(empty.read(run)).isEmpty());
      empty.update(tx -> tx.delete(tx.createNode("City", Map.of())));
      assertThat(WHOLE_GRAPH).allSatisfy(run -> assertThat(empty.read(run)).isEmpty());
    }
  }

  @Test
  void aSnapshotKeepsItsResultsUntilItIsCancelled() {
    try (OpenReadTx snapshot = db.beginRead()) {
      var before = WHOLE_GRAPH.stream().map(run -> run.apply(snapshot)).toList();
      link("Vardo", "FERRY", "Alta", Map.of());
      link("Vardo", "ROAD", "Bodo", Map.of());
      assertThat(WHOLE_GRAPH.stream().map(run -> run.apply(snapshot)).toList()).isEqualTo(before);

      snapshot.cancel();
      for (var run : WHOLE_GRAPH) {
        assertThatThrownBy(() -> run.apply(snapshot)).isInstanceOf(CancelledException.class);
      }
    }
  }

  @Test
  void aPreparedProcedureSeesWhatIsDeclaredLater() {
    @SuppressWarnings("unchecked")
    var procedure =
        (Procedure<Components, Components.Row>)
            Procedures.load(getClass().getClassLoader()).find("components").orElseThrow();
    var components = db.prepare(procedure);
    assertThat(components.call(Components.of()).getFirst().size()).isEqualTo(8);

    link("Vardo", "FERRY", "Alta", Map.of());
    assertThat(components.call(Components.of()).getFirst().size()).isEqualTo(9);
  }

  private static Neighbours byKey(String key) {
    return new Neighbours(null, key, null, null, null, null, null);
  }

  private long link(String from, String type, String to, Map<String, ?> properties) {
    return db.write(tx -> tx.createEdge(city(tx, from), type, city(tx, to), properties).id());
  }

  private long id(String name) {
    return db.read(tx -> city(tx, name).id());
  }

  private static Node city(ReadTx tx, String name) {
    return tx.findNode("City", name).orElseThrow();
  }

  private void assertRefused(Function<ReadTx, List<?>> run, String message) {
    assertThatThrownBy(() -> db.read(run))
        .isInstanceOf(KithException.class)
        .hasMessageContaining(message);
  }
}
