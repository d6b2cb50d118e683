package org.kithdb.internal.loader.importer;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetTime;
import java.time.ZonedDateTime;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.kithdb.Database;
import org.kithdb.Direction;
import org.kithdb.Node;
import org.kithdb.internal.loader.schema.JsonValues;
import org.kithdb.internal.value.Points;
import org.kithdb.loader.Export;
import org.kithdb.loader.ExportFormat;
import org.kithdb.loader.Import;
import org.kithdb.query.CalendarDuration;

class GraphMlTest extends Imports {
  private static Import whole(Path file) {
    return new Import().nodes(null, file).edges(null, null, null, file);
  }

  private Path graphMl(String keys, String elements) throws IOException {
    return file(
        "g.graphml", "<graphml>\n" + keys + "\n<graph>\n" + elements + "\n</graph></graphml>");
  }

  @Test
  void keysGiveNamesTypesAndDefaults() throws IOException {
    Path file =
        graphMl(
            """
            <key id="a" for="node" attr.name="size" attr.type="int"><default>7</default></key>
            <key id="b" for="node" attr.name="size" attr.type="double"/>
            <key id="c" for="edge" attr.name="day" attr.type="string"/>
            <key id="y" for="node" yfiles.type="nodegraphics"/>""",
            """
            <edge source="Oslo" target="1"><data key="c">2024-01-31</data></edge>
            <node id="Oslo"><data key="y"><shape/></data></node>
            <node id="1"><data key="b">-INF</data></node>""");
    assertThat(graph(whole(file)))
        .containsExactly(
            "Node{id='Oslo', size=7}",
            "Node{id='1', size=-Infinity}",
            "Node-EDGE-Node 0>1{day='2024-01-31'}");
    assertThat(graph(new Import().nodes("City", file).edges("ROAD", null, null, file)))
        .endsWith("City-ROAD-City 0>1{day='2024-01-31'}");
  }

  @Test
  void labelsComeFromTinkerPopOrApoc() throws IOException {
    Path file =
        graphMl(
            "<key id='id' for='node'/>",
            """
        <node id="n0"><data key="labelV">City</data><data key="id">x</data></node>
        <node id="n1" labels=":Town:Port"><data key="labels">:Town:Port</data></node>
        <edge source="n0" target="n1" label="ROAD"><data key="label">ROAD</data></edge>
        <edge source="n1" target="n1"><data key="labelE">FERRY</data></edge>""");
    assertThat(graph(whole(file)))
        .containsExactly(
            "City{_id='n0', id='x'}",
            "Town:Port{_id='n1'}",
            "City-ROAD-Town 0>0{}",
            "Town-FERRY-Town 0>0{}");
  }

  @Test
  void everyKindOfValueSurvivesARoundTrip() throws IOException {
    List<Object> values =
        List.of(
            true,
            Long.MIN_VALUE,
            0.1,
            Double.NaN,
            "",
            " <a & b>\n",
            "\r\0\uffff",
            "&".repeat(200_000),
            List.of(1L, "x"),
            LocalDate.of(2024, 1, 31),
            Instant.ofEpochSecond(1, 1),
            LocalTime.NOON,
            OffsetTime.parse("10:00+02:00"),
            LocalDateTime.of(2024, 1, 31, 1, 2),
            ZonedDateTime.parse("2024-01-31T10:00+01:00[Europe/Oslo]"),
            CalendarDuration.parse("P1M2DT3S"),
            Points.parse("{x: 3.0, y: 4.0}", null),
            new byte[] {1, -2},
            new float[] {0.1f});
    try (Database db = Database.inMemory();
        Database copy = Database.inMemory()) {
      db.update(
          tx -> {
            Node hub = tx.createNode("a:b", Map.of());
            tx.addLabel(hub, "Hub");
            values.forEach(
                value ->
                    tx.createEdge(
                        hub,
                        "HAS",
                        tx.createNode("Value", Map.of("v", value)),
                        Map.of("v", value)));
          });
      whole(
              db.read(tx -> Export.write(tx, folder.resolve("out"), ExportFormat.GRAPHML))
                  .schemaFile())
          .into(copy);
      assertThat(describe(copy))
          .hasSize(values.size())
          .containsExactlyInAnyOrderElementsOf(describe(db));
    }
  }

  private static List<String> describe(Database db) {
    return db.read(
        tx ->
            tx.nodes("Hub")
                .flatMap(hub -> hub.edges(Direction.OUT, "HAS").stream())
                .map(
                    edge ->
                        new TreeSet<>(edge.source().labels())
                            + JsonValues.objectText(edge.properties())
                            + edge.target().labels()
                            + JsonValues.objectText(edge.target().properties()))
                .toList());
  }

  @Test
  void keysMayShareAnIdHoldListsOrBeNamedAsIdsAre() throws IOException {
    Path file =
        graphMl(
            """
            <key id='w' for='node' attr.type='string'/><key id='w' for='edge' attr.type='long'/>
            <key id='l' attr.type='long' attr.list='long'/><key id='id'/><key id='_id'/>""",
            """
            <node id='a'><data key='w'>07</data><data key='l'>[1,2]</data><data key='_id'>x</data></node>
            <edge source='a' target='a'><data key='w'>7</data></edge>""");
    assertThat(graph(whole(file)))
        .containsExactly("Node{__id='a', _id='x', l=[1, 2], w='07'}", "Node-EDGE-Node 0>0{w=7}");
  }

  @Test
  void aFaultHasItsLineAndCause() throws IOException {
    assertThat(
            refusal(
                whole(
                    graphMl(
                        "<key id='n' attr.type='long'/>",
                        "<node id='a'><data key='n'>x</data></node>"))))
        .contains("g.graphml:4", "declared long");
    assertThat(refusal(whole(graphMl("", "<node id='a'/>\n<edge source='a' target='b'/>"))))
        .contains("g.graphml:5", "\"b\"");
    assertThat(refusal(whole(graphMl("", "<node/>")))).contains("g.graphml:4", "has no id");
    assertThat(refusal(whole(graphMl("", "<node id='a'><graph/></node>"))))
        .contains("g.graphml:4", "inside a node");
    assertThat(refusal(whole(file("g.graphml", "<graphml>\n<graph><node id='a'/>"))))
        .contains("g.graphml:2", "expected XML");
    assertThat(refusal(whole(file("g.graphml", "<gexf/>")))).contains("not GraphML");
    Path latin = folder.resolve("latin.graphml");
    Files.writeString(latin, "<graphml><graph><node id='é'/></graph></graphml>", ISO_8859_1);
    assertThat(refusal(whole(latin))).contains("latin.graphml:1", "encoding");
  }

  @Test
  void theDeclaredEncodingIsUsed() throws IOException {
    String text =
        "<?xml version='1.0' encoding='%s'?><graphml><graph><node id='é'/></graph></graphml>";
    Path file = folder.resolve("g.graphml");
    for (String name : List.of("UTF-8", "ISO-8859-1", "UTF-16", "UTF-16LE", "UTF-16BE")) {
      Files.writeString(file, text.formatted(name), Charset.forName(name));
      assertThat(graph(whole(file))).containsExactly("Node{id='é'}");
    }
    assertThat(refusal(whole(file("g.graphml", text.formatted("runes")))))
        .contains("g.graphml:1", "no encoding is named \"runes\"");
  }

  @Test
  void aWrongEncodingPrintsNothing() throws IOException {
    Path file = folder.resolve("g.graphml");
    Files.writeString(file, "<graphml>" + "\n".repeat(50_000) + "é</graphml>", ISO_8859_1);
    var printed = new ByteArrayOutputStream();
    PrintStream usual = System.err;
    System.setErr(new PrintStream(printed, true, ISO_8859_1));
    try {
      assertThat(refusal(whole(file))).contains("not in the encoding");
    } finally {
      System.setErr(usual);
    }
    assertThat(printed.toString(ISO_8859_1)).doesNotContain("Fatal Error");
  }

  @Test
  void noEntityIsExpanded() throws IOException {
    Path secret = file("secret.txt", "hunter2");
    for (String entity : List.of("SYSTEM '" + secret.toUri() + "'", "'hunter2'")) {
      String text =
          "<!DOCTYPE graphml [<!ENTITY e "
              + entity
              + ">]>\n<graphml><graph><node id='a'><data key='k'>&e;</data></node></graph></graphml>";
      assertThat(refusal(whole(file("g.graphml", text))))
          .contains("g.graphml:2", "entities")
          .doesNotContain("hunter2");
    }
  }

  @Test
  void aValueThatExpandsWithoutEndIsRefused() throws IOException {
    Path bomb = folder.resolve("g.graphml.gz");
    try (var out = new GZIPOutputStream(Files.newOutputStream(bomb))) {
      out.write("<graphml><graph><node id='a'><data key='k'>".getBytes(UTF_8));
      out.write("a".repeat(65 << 20).getBytes(UTF_8));
    }
    assertThat(refusal(whole(bomb))).contains("longer than 64 MiB");
  }
}
