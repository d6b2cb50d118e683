package org.kithdb.acid.fault;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.kithdb.Database;
import org.kithdb.Direction;
import org.kithdb.Edge;
import org.kithdb.Entity;
import org.kithdb.Node;
import org.kithdb.ReadTx;
import org.kithdb.WriteTx;
import org.kithdb.internal.disk.SimulatedDisk;
import org.kithdb.internal.engine.Databases;
import org.kithdb.schema.Edges;
import org.kithdb.schema.Nodes;

/** A graph swells and ebbs between compactions, and no id is ever lost or given twice. */
class CompactedIdsTest {
  private static final int TYPES = 12;

  private final List<Long> nodes = new ArrayList<>();
  private final Set<Long> everNodes = new HashSet<>();
  private final Set<Long> everEdges = new HashSet<>();
  private final Set<Long> edges = new HashSet<>();

  @ParameterizedTest
  @ValueSource(longs = {1, 2, 3})
  void liveIdsStayAndStaleOnesFindNothing(long seed) {
    var random = new Random(seed);
    var disk = new SimulatedDisk();
    for (int round = 0; round < TYPES; round++) {
      Contents before;
      try (Database database = Databases.open(disk, Script.OPTIONS)) {
        database.declare(Nodes.of("N"), Edges.of("N", "PARENT", "N").single());
        for (int wave = 0; wave < 2; wave++) {
          database.update(tx -> ebb(tx, random));
          database.update(tx -> swell(tx, random));
        }
        database.declare(Edges.of("N", "T" + round, "N"));
        database.update(tx -> ebb(tx, random));
        before = Contents.of(database);
        disk = disk.afterKill();
      }
      Databases.compact(disk, Script.OPTIONS, _ -> {});
      try (Database database = Databases.open(disk, Script.OPTIONS)) {
        before.assertHeldBy(database);
        database.read(this::assertIds);
      }
    }
  }

  private void swell(WriteTx tx, Random random) {
    for (int count = random.nextInt(150); count > 0; count--) {
      Object value = random.nextInt(4) == 0 ? List.of("list", count) : random.nextLong();
      Node node = tx.createNode("N", Map.of("mixed", value, "list", List.of(count)));
      assertThat(everNodes.add(node.id())).as("a new node's id is new").isTrue();
      nodes.add(node.id());
      Node other = tx.node(nodes.get(random.nextInt(nodes.size()))).orElseThrow();
      for (String type : List.of("PARENT", "T" + random.nextInt(TYPES))) {
        long edge = tx.createEdge(node, type, other, Map.of("weight", count)).id();
        assertThat(everEdges.add(edge)).as("a new edge's id is new").isTrue();
        edges.add(edge);
      }
    }
  }

  private void ebb(WriteTx tx, Random random) {
    for (int count = random.nextInt(nodes.size() + 1); count > 0; count--) {
      int at = random.nextInt(4) == 0 ? random.nextInt(nodes.size()) : nodes.size() - 1;
      Node node = tx.node(nodes.remove(at)).orElseThrow();
      node.edges(Direction.BOTH).stream().map(Edge::id).forEach(edges::remove);
      tx.delete(node);
    }
  }

  private boolean assertIds(ReadTx tx) {
    assertThat(everNodes.stream().flatMap(id -> tx.node(id).stream()).map(Entity::id))
        .containsExactlyInAnyOrderElementsOf(nodes);
    assertThat(everEdges.stream().flatMap(id -> tx.edge(id).stream()).map(Entity::id))
        .containsExactlyInAnyOrderElementsOf(edges);
    return true;
  }
}
