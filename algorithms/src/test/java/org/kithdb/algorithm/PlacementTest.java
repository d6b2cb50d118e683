package org.kithdb.algorithm;

import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.kithdb.Database;
import org.kithdb.internal.graph.Census;
import org.kithdb.internal.graph.GraphReader;
import org.kithdb.internal.graph.GraphWriter;
import org.kithdb.schema.Edges;
import org.kithdb.schema.Nodes;

/** One graph gives the same answers, whether it was declared, grew freely, or is very wide. */
class PlacementTest {
  private static final int NODES = 40;

  private enum Build {
    DECLARED,
    FREE,
    WIDE
  }

  @Test
  void answersDoNotDependOnWhereNodesAndEdgesLie() {
    List<Object> declared = answers(Build.DECLARED);
    assertThat(answers(Build.FREE)).isEqualTo(declared);
    assertThat(answers(Build.WIDE)).isEqualTo(declared);
  }

  @Test
  void idsAreThoseThatUsersSeeAlsoInReusedRows() {
    try (Database db = Database.inMemory()) {
      long stale = db.write(tx -> tx.createNode("A", Map.of()).id());
      db.update(tx -> tx.delete(tx.node(stale).orElseThrow()));
      long fresh = db.write(tx -> tx.createNode("A", Map.of()).id());
      long other =
          db.write(
              tx ->
                  tx.createEdge(tx.node(fresh).orElseThrow(), "R", tx.createNode("A", Map.of()))
                      .target()
                      .id());

      assertThat(db.read(Neighbours.ofNodeId(other)::run))
          .extracting(Neighbours.Row::nodeId)
          .containsExactly(fresh);
      assertThat(db.read(ShortestPath.betweenNodeIds(fresh, other)::run)).hasSize(2);
      assertThatThrownBy(() -> db.read(Neighbours.ofNodeId(stale)::run))
          .hasMessageContaining("No node");
    }
  }

  private static List<Object> answers(Build build) {
    try (Database db = Database.inMemory()) {
      db.update(tx -> prepare(GraphWriter.of(tx), build));
      List<Long> ids = db.write(tx -> fill(GraphWriter.of(tx)));
      return db.read(
          tx -> {
            assertThat(GraphReader.of(tx).schema().ownRelations("ROAD").isEmpty())
                .isEqualTo(build == Build.WIDE);
            Census census = Census.of(tx);
            List<Components.Row> components = Components.of().along("ROAD").run(tx);
            assertThat(components)
                .extracting(Components.Row::label)
                .containsOnly("City")
                .hasSize(NODES / 2);
            assertThatThrownBy(() -> Triangles.of("City").along("SHIP").run(tx))
                .hasMessageContaining("never have both ends");
            return List.of(
                components.stream()
                    .collect(toMap(row -> ids.indexOf(row.nodeId()), Components.Row::size)),
                PageRank.of("City", "Port").run(tx).stream()
                    .collect(
                        toMap(
                            row -> ids.indexOf(row.nodeId()), row -> Math.round(row.rank() * 1e6))),
                Triangles.of("City", "Port").run(tx).stream()
                    .collect(toMap(row -> ids.indexOf(row.nodeId()), Triangles.Row::triangles)),
                Communities.of("City").along("ROAD").run(tx).stream()
                    .collect(toMap(row -> ids.indexOf(row.nodeId()), Communities.Row::size)),
                Neighbours.ofNodeId(ids.getFirst()).depth(3).run(tx).stream()
                    .map(row -> List.of(ids.indexOf(row.nodeId()), row.depth()))
                    .collect(Collectors.toSet()),
                ids.stream()
                    .map(
                        to ->
                            ShortestPath.betweenNodeIds(ids.getFirst(), to)
                                .weight("km")
                                .run(tx)
                                .stream()
                                .map(ShortestPath.Row::distance)
                                .toList())
                    .toList(),
                census.nodes().stream()
                    .filter(kind -> kind.label().matches("City|Port|Busy"))
                    .map(kind -> kind.label() + kind.count())
                    .sorted()
                    .toList(),
                census.edges().stream()
                    .filter(kind -> kind.type().matches("ROAD|SHIP"))
                    .map(Object::toString)
                    .sorted()
                    .toList());
          });
    }
  }

  private static void prepare(GraphWriter tx, Build build) {
    if (build == Build.DECLARED) {
      tx.declare(
          Nodes.of("City").extraLabel("Busy"),
          Nodes.of("Port"),
          Edges.of("City", "ROAD", "City"),
          Edges.of("City", "SHIP", "Port"));
    }
    for (int i = 0; build == Build.WIDE && i < 1030; i++) {
      long filler = tx.createNode(List.of("L" + i), Map.of());
      tx.createEdge(filler, "T" + i % 100, filler, Map.of());
      tx.delete(filler);
    }
  }

  private static List<Long> fill(GraphWriter tx) {
    var random = new Random(1);
    var nodes = new ArrayList<Long>();
    for (int i = 0; i < NODES; i++) {
      nodes.add(
          tx.createNode(
              i >= NODES / 2
                  ? List.of("Port")
                  : i % 5 == 4 ? List.of("City", "Busy") : List.of("City"),
              Map.of()));
    }
    for (int i = 0; i < 2 * NODES; i++) {
      // The last city has no edge.
      long city = nodes.get(random.nextInt(NODES / 2 - 1));
      int other = random.nextInt(NODES / 2 - 1);
      tx.createEdge(
          city,
          i % 2 == 0 ? "ROAD" : "SHIP",
          nodes.get(other + i % 2 * NODES / 2),
          Map.of("km", random.nextDouble()));
    }
    return nodes.stream().map(tx::publicId).toList();
  }
}
