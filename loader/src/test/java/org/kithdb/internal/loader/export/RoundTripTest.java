package org.kithdb.internal.loader.export;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import org.apache.commons.io.file.PathUtils;
import org.kithdb.Database;
import org.kithdb.Direction;
import org.kithdb.Node;
import org.kithdb.ReadTx;
import org.kithdb.WriteTx;
import org.kithdb.loader.Export;
import org.kithdb.loader.ExportFormat;
import org.kithdb.loader.Import;
import org.kithdb.loader.Progress;
import org.kithdb.schema.Index;
import org.kithdb.schema.NodeTable;
import org.kithdb.schema.Nodes;
import org.kithdb.schema.Type;
import org.kithdb.schema.Unique;

class RoundTripTest {
  @Property(tries = 25, seed = "1", shrinking = ShrinkingMode.OFF)
  void importOfCsvGivesTheExportedGraph(@ForAll long seed) throws IOException {
    roundTrip(seed, ExportFormat.CSV);
  }

  @Property(tries = 25, seed = "2", shrinking = ShrinkingMode.OFF)
  void importOfJsonLinesGivesTheExportedGraph(@ForAll long seed) throws IOException {
    roundTrip(seed, ExportFormat.JSONL);
  }

  @Example
  void absentLabelsAndIndexNamesSurviveAnExport() throws IOException {
    for (ExportFormat format : List.of(ExportFormat.CSV, ExportFormat.JSONL)) {
      roundTrip(
          format,
          tx -> {
            tx.declare(
                Nodes.of("_").property(RandomGraph.SERIAL, Type.ANY).extraLabel("B"),
                Nodes.of("A").property(RandomGraph.SERIAL, Type.ANY).extraLabel("_"));
            Node bare = tx.createNode(NodeTable.UNLABELLED, Map.of(RandomGraph.SERIAL, 1L));
            Node former = tx.createNode("A", Map.of(RandomGraph.SERIAL, 2L));
            tx.removeLabel(former, "A");
            Node late = tx.createNode(NodeTable.UNLABELLED, Map.of(RandomGraph.SERIAL, 3L));
            tx.addLabel(late, "B");
            tx.createEdge(bare, "R", former);
            tx.createEdge(late, "R", tx.createNode("A", Map.of(RandomGraph.SERIAL, 2L)));
            tx.declare(
                new Unique("A", RandomGraph.SERIAL, "once"),
                new Index("B", RandomGraph.SERIAL, "fast"));
          });
    }
  }

  private static void roundTrip(long seed, ExportFormat format) throws IOException {
    roundTrip(format, tx -> new RandomGraph(seed, tx).create());
  }

  /** Imports twice, because a new database is bulk-loaded and an open one is not. */
  private static void roundTrip(ExportFormat format, Consumer<WriteTx> graph) throws IOException {
    Path folder = Files.createTempDirectory("kith-round-trip");
    try (Database original = Database.inMemory()) {
      original.update(graph);
      Export export =
          original.read(tx -> Export.write(tx, folder.resolve("files"), format, Progress.NONE));
      Import files = new Import().schema(export.schemaFile());

      files.into(folder.resolve("db"));
      try (Database loaded = Database.open(folder.resolve("db"))) {
        assertEqual(loaded, original);
      }
      try (Database live = Database.inMemory()) {
        files.into(live);
        assertEqual(live, original);
      }
    } finally {
      PathUtils.deleteDirectory(folder);
    }
  }

  private static void assertEqual(Database copy, Database original) {
    assertThat(copy.schema().declarations())
        .containsExactlyInAnyOrderElementsOf(original.schema().declarations());
    assertThat(copy.read(RoundTripTest::facts))
        .containsExactlyInAnyOrderElementsOf(original.read(RoundTripTest::facts));
  }

  /** Every node and edge, in terms that do not depend on its row. */
  private static List<List<Object>> facts(ReadTx tx) {
    List<List<Object>> facts = new ArrayList<>();
    for (NodeTable table : tx.schema().tables()) {
      for (Node node :
          IntStream.range(0, tx.rowLimit(table))
              .mapToObj(row -> tx.node((long) table.id() << Integer.SIZE | row))
              .flatMap(Optional::stream)
              .toList()) {
        facts.add(List.of(node.labels(), node.properties()));
        for (var edge : node.edges(Direction.OUT)) {
          facts.add(
              List.of(
                  serial(edge.source()), edge.type(), serial(edge.target()), edge.properties()));
        }
      }
    }
    return facts;
  }

  private static Object serial(Node node) {
    return node.get(RandomGraph.SERIAL);
  }
}
