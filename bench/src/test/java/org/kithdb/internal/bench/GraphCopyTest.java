package org.kithdb.internal.bench;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.kithdb.Database;
import org.kithdb.ReadTx;
import org.kithdb.WriteTx;
import org.kithdb.schema.DerivedCount;
import org.kithdb.schema.Edges;
import org.kithdb.schema.NodeTable;
import org.kithdb.schema.Nodes;
import org.kithdb.schema.Pattern;
import org.kithdb.schema.Property;
import org.kithdb.schema.Relation;
import org.kithdb.schema.Type;

class GraphCopyTest {
  @Test
  void copyClosesTheGapsOfDeletedNodesAndRebuildsDerivedData(@TempDir Path folder) {
    try (Database source = Database.inMemory()) {
      source.update(GraphCopyTest::fill);
      source.read(tx -> LoadCost.of(() -> GraphCopy.write(tx, folder)));
      try (Database copy = Database.open(folder)) {
        assertThat(copy.read(GraphCopyTest::describe))
            .containsExactly(
                "b big=false roads=1 twin=c km=7", "c big=true roads=0 twin=null km=null");
      }
    }
  }

  private static void fill(WriteTx tx) {
    Pattern road = Pattern.node("from", "Town").and("to", "Town").edge("from", "ROAD", "to");
    tx.declare(
        Nodes.of("Town").key("name", Type.STRING).extraLabel("Big"),
        Edges.of("Town", "ROAD", "Town"),
        Edges.of("Town", "TWIN", "Town").single().property("km", Type.INT),
        DerivedCount.of("roads", road, "from"));
    NodeTable towns = tx.schema().table("Town");
    Relation roads = tx.schema().relation("Town", "ROAD", "Town");
    Relation twin = tx.schema().relation("Town", "TWIN", "Town");
    int a = tx.addNode(towns, "a");
    int b = tx.addNode(towns, "b");
    int c = tx.addNode(towns, "c");
    tx.setLabel(towns.label("Big"), c, true);
    tx.addEdge(roads, b, a);
    tx.addEdge(roads, b, c);
    tx.setInt(twin.property("km"), tx.addEdge(twin, b, c), 7);
    tx.deleteNode(towns, a);
  }

  private static List<String> describe(ReadTx tx) {
    NodeTable towns = tx.schema().table("Town");
    Relation twin = tx.schema().relation("Town", "TWIN", "Town");
    Property name = towns.property("name");
    return IntStream.range(0, tx.count(towns))
        .mapToObj(
            town ->
                "%s big=%s roads=%s twin=%s km=%s"
                    .formatted(
                        tx.get(name, town),
                        tx.hasLabel(towns.label("Big"), town),
                        tx.getInt(towns.property("roads"), town),
                        tx.get(name, tx.target(twin, town)),
                        tx.get(twin.property("km"), town)))
        .toList();
  }
}
