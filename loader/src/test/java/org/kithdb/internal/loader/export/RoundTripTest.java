package org.kithdb.internal.loader.export;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetTime;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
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
import org.kithdb.internal.catalog.Ids;
import org.kithdb.internal.graph.GraphReader;
import org.kithdb.internal.graph.GraphWriter;
import org.kithdb.internal.loader.schema.JsonValues;
import org.kithdb.internal.value.Points;
import org.kithdb.internal.value.ValueKind;
import org.kithdb.loader.Export;
import org.kithdb.loader.ExportFormat;
import org.kithdb.loader.Import;
import org.kithdb.loader.Progress;
import org.kithdb.query.CalendarDuration;
import org.kithdb.schema.Column;
import org.kithdb.schema.Index;
import org.kithdb.schema.Key;
import org.kithdb.schema.NodeTable;
import org.kithdb.schema.Nodes;
import org.kithdb.schema.PropertyType;
import org.kithdb.schema.Required;
import org.kithdb.schema.Rule;
import org.kithdb.schema.Scope;
import org.kithdb.schema.Type;
import org.kithdb.schema.Typed;
import org.kithdb.schema.Unique;

class RoundTripTest {
  private static final List<ExportFormat> WITH_SCHEMA =
      List.of(ExportFormat.CSV, ExportFormat.RAW, ExportFormat.JSONL, ExportFormat.PARQUET);

  @Property(tries = 25, seed = "1", shrinking = ShrinkingMode.OFF)
  void importOfCsvGivesTheExportedGraph(@ForAll long seed) throws IOException {
    roundTrip(seed, ExportFormat.CSV);
  }

  @Property(tries = 25, seed = "2", shrinking = ShrinkingMode.OFF)
  void importOfJsonLinesGivesTheExportedGraph(@ForAll long seed) throws IOException {
    roundTrip(seed, ExportFormat.JSONL);
  }

  @Property(tries = 25, seed = "3", shrinking = ShrinkingMode.OFF)
  void importOfParquetGivesTheExportedGraph(@ForAll long seed) throws IOException {
    roundTrip(seed, ExportFormat.PARQUET);
  }

  @Example
  void everyKindOfValueSurvivesEveryFormatThatIsForImporting() throws IOException {
    for (ExportFormat format : EnumSet.complementOf(EnumSet.of(ExportFormat.SPREADSHEET))) {
      roundTrip(format, RoundTripTest::addEveryKind, false);
    }
  }

  /** Each value stands in a column of its own, in a list, and in a column that mixes them all. */
  private static void addEveryKind(WriteTx tx) {
    long serial = 0;
    Node last = tx.createNode(NodeTable.UNLABELLED, Map.of(RandomGraph.SERIAL, serial++));
    for (ValueKind kind : ValueKind.values()) {
      for (Object value : samples(kind)) {
        String own = "v" + serial;
        Map<String, Object> properties =
            Map.of(
                RandomGraph.SERIAL,
                serial++,
                own,
                value,
                "in" + own,
                List.of(value),
                "ID",
                value,
                "src",
                value);
        Node node = tx.createNode(kind.name(), properties);
        tx.addLabel(node, "a:b");
        tx.createEdge(last, "_" + kind, node, properties);
        last = node;
      }
    }
  }

  private static List<Object> samples(ValueKind kind) {
    return switch (kind) {
      case BOOLEAN -> List.of(true);
      case INT -> List.of(Integer.MIN_VALUE);
      case LONG -> List.of(Long.MIN_VALUE);
      case DOUBLE -> List.of(2.0, -0.0, 1e300, Double.NaN, Double.NEGATIVE_INFINITY);
      case STRING -> List.of("", "007", "2020-01-31", " <=\"\r\n\0\uffff😀 ");
      case LIST -> List.of(List.of(), Arrays.asList(1L, null), List.of(1L, "a"));
      case DATE -> List.of(LocalDate.of(-1, 2, 3), LocalDate.EPOCH);
      case INSTANT -> List.of(Instant.ofEpochSecond(-1, 1000), Instant.ofEpochSecond(1, 1));
      case LOCAL_TIME -> List.of(LocalTime.MAX);
      case TIME -> List.of(OffsetTime.parse("10:00+02:00"));
      case LOCAL_DATETIME -> List.of(LocalDateTime.of(1, 2, 3, 4, 5), LocalDateTime.MAX);
      case ZONED_DATETIME -> List.of(ZonedDateTime.parse("2024-01-31T10:00+01:00[Europe/Oslo]"));
      case DURATION -> List.of(CalendarDuration.parse("P1M-2DT3.5S"));
      case POINT -> List.of(Points.parse("{x: 3.0, y: 4.0}", null));
      case BYTES -> List.of(new byte[0], new byte[] {1, -2});
      case VECTOR -> List.of(new float[0], new float[] {0.1f, Float.NaN});
    };
  }

  @Example
  void absentLabelsAndIndexNamesSurviveAnExport() throws IOException {
    for (ExportFormat format : WITH_SCHEMA) {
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

  @Example
  void aWideGraphWithMisfitsAndEveryKindOfRuleSurvives() throws IOException {
    for (ExportFormat format : WITH_SCHEMA) {
      roundTrip(format, tx -> widen(GraphWriter.of(tx)), false);
    }
  }

  private static void widen(GraphWriter tx) {
    String serial = RandomGraph.SERIAL;
    tx.declare(
        new Nodes(
                "K",
                new Column("id", Type.LONG, false),
                List.of(new Column("size", Type.LONG, false, true)),
                List.of())
            .property("at", Type.DATETIME),
        new Index(Scope.edges("T1", "e1", serial)),
        new Index(Scope.nodes("L1", "k1"), true, "text"),
        new Key(Scope.nodes("L2", serial)),
        new Required(Scope.edges("T2", serial), "named"),
        new Typed(
            Scope.nodes("L3", serial), PropertyType.parse("INTEGER | LIST<STRING NOT NULL>")));
    List<Object> values =
        List.of(1L, 1.5, "=text", List.of(1L, "a"), Instant.ofEpochSecond(1, 1), true, 7);
    List<Long> nodes = new ArrayList<>();
    for (long i = 0; i < 7; i++) {
      nodes.add(
          tx.createNode(
              List.of("K"),
              Map.of(
                  serial,
                  -1 - i,
                  "id",
                  i,
                  "size",
                  values.get((int) i),
                  "at",
                  ZonedDateTime.parse("2020-01-01T00:00:00.000001+01:00[Europe/Oslo]"))));
    }
    // Without its label, a node keeps its key, loses it, repeats another's, or breaks a type.
    nodes.subList(0, 4).forEach(node -> tx.setLabel(node, "K", false));
    tx.setProperty(nodes.get(1), "id", null);
    tx.setProperty(nodes.get(2), "id", 6L);
    tx.setProperty(nodes.get(0), "at", "never");
    for (long i = 0; i < 400; i++) {
      List<String> labels = i % 3 == 0 ? List.of() : List.of("L" + i % 5, "X" + i);
      nodes.add(tx.createNode(labels, Map.of(serial, i, "k" + i, values.get((int) i % 7))));
    }
    for (int i = 0; i < 800; i++) {
      tx.createEdge(
          nodes.get(i % 407),
          "T" + i % 400,
          nodes.get(i * 7 % 407),
          Map.of(serial, (long) i, "e" + i, values.get(i % 7)));
    }
  }

  private static void roundTrip(long seed, ExportFormat format) throws IOException {
    roundTrip(format, tx -> new RandomGraph(seed, tx).create());
  }

  private static void roundTrip(ExportFormat format, Consumer<WriteTx> graph) throws IOException {
    roundTrip(format, graph, true);
  }

  /** Imports twice, because a new database is bulk-loaded and an open one is not. */
  private static void roundTrip(
      ExportFormat format, Consumer<WriteTx> graph, boolean keepsPlacement) throws IOException {
    Path folder = Files.createTempDirectory("kith-round-trip");
    try (Database original = Database.inMemory()) {
      original.update(graph);
      Export export =
          original.read(tx -> Export.write(tx, folder.resolve("files"), format, Progress.NONE));
      Import files =
          format == ExportFormat.GRAPHML
              ? new Import()
                  .nodes(null, export.schemaFile())
                  .edges(null, null, null, export.schemaFile())
              : new Import().schema(export.schemaFile());

      files.into(folder.resolve("db"));
      try (Database loaded = Database.open(folder.resolve("db"))) {
        assertEqual(loaded, original, keepsPlacement);
      }
      try (Database live = Database.inMemory()) {
        files.into(live);
        assertEqual(live, original, keepsPlacement);
      }
    } finally {
      PathUtils.deleteDirectory(folder);
    }
  }

  private static void assertEqual(Database copy, Database original, boolean keepsPlacement) {
    assertThat(copy.check().faults()).isEmpty();
    assertThat(copy.schema().declarations())
        .containsAll(
            original.schema().declarations().stream()
                .filter(it -> keepsPlacement || it instanceof Rule)
                .toList());
    assertThat(copy.read(RoundTripTest::facts))
        .containsExactlyInAnyOrderElementsOf(original.read(RoundTripTest::facts));
  }

  /** Every node and edge, in terms that do not depend on its row. */
  private static List<List<Object>> facts(ReadTx tx) {
    List<List<Object>> facts = new ArrayList<>();
    for (NodeTable table : tx.schema().tables()) {
      for (Node node :
          IntStream.range(0, tx.rowLimit(table))
              .mapToObj(row -> tx.node(GraphReader.of(tx).publicId(Ids.of(table.id(), row))))
              .flatMap(Optional::stream)
              .toList()) {
        facts.add(List.of(Set.copyOf(node.labels()), spelled(node.properties())));
        for (var edge : node.edges(Direction.OUT)) {
          facts.add(
              List.of(
                  serial(edge.source()),
                  edge.type(),
                  serial(edge.target()),
                  spelled(edge.properties())));
        }
      }
    }
    return facts;
  }

  /** Tells the kinds apart, and compares arrays by their contents. */
  private static String spelled(Map<String, Object> properties) {
    return JsonValues.objectText(new TreeMap<>(properties));
  }

  private static Object serial(Node node) {
    return node.get(RandomGraph.SERIAL);
  }
}
