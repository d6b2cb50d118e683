package org.kithdb.internal.loader.importer;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.kithdb.Database;
import org.kithdb.Direction;
import org.kithdb.Edge;
import org.kithdb.Node;
import org.kithdb.internal.catalog.SchemaView;
import org.kithdb.internal.catalog.StoredProperty;
import org.kithdb.internal.graph.Census;
import org.kithdb.internal.graph.GraphReader;
import org.kithdb.loader.Import;
import org.kithdb.schema.Type;

class AnyGraphTest extends Imports {
  @Test
  void anInferredTypeTakesTomorrowsValuesAndAStatedOneDoesNot() throws IOException {
    Path path = folder.resolve("db");
    cities("id,size,zip,rank:int,floor\n1,10,007,1,1\n").type("floor", Type.LONG).into(path);
    try (Database db = Database.open(path)) {
      cities("id,size,zip\n2,1.5,123\n3,large,\n4,20,\n").into(db);
      db.update(tx -> tx.setProperty(tx.findNode("City", 1L).orElseThrow(), "size", true));
      List<Object> sizes = db.read(tx -> tx.nodes("City").map(node -> node.get("size")).toList());
      assertThat(sizes).containsExactly(true, 1.5, "large", 20L);
      assertThat(dump(db)).contains("City{id=2, size=1.5, zip='123'}");
      for (String strict : List.of("rank", "floor")) {
        assertThatThrownBy(() -> cities("id," + strict + "\n9,1.5\n").into(db))
            .hasMessageContaining("expected a whole number");
      }
    }
  }

  @Test
  void timesReadBackAsWritten() throws IOException {
    List<String> times =
        List.of(
            "2024-01-31T09:30:00.123456789Z",
            "2024-01-31T23:30-05:00",
            "2024-01-31T09:30+01:00[Europe/Oslo]",
            "2024-01-31T09:30:00.123Z");
    List<String> expected =
        IntStream.range(0, 4)
            .mapToObj(i -> "City{at=%s, id=%s}".formatted(times.get(i), i))
            .toList();
    String csv =
        IntStream.range(0, 4).mapToObj(i -> i + "," + times.get(i) + "\n").collect(joining());
    String json =
        IntStream.range(0, 4)
            .mapToObj(i -> "{\"id\":%s,\"at\":\"%s\"}\n".formatted(i, times.get(i)))
            .collect(joining());

    assertThat(graph(cities("id,at\n" + csv))).isEqualTo(expected);
    assertThat(graph(cities("id,at:datetime\n" + csv))).isEqualTo(expected);
    assertThat(graph(new Import().nodes("City", file("cities.jsonl", json)))).isEqualTo(expected);
  }

  @Test
  void wholeMillisecondsInUtcStayPacked() throws IOException {
    cities("id,at\n1,2024-01-31T09:30:00.123+0000\n2,2024-01-31 09:30\n")
        .into(folder.resolve("db"));
    try (Database db = Database.open(folder.resolve("db"))) {
      boolean isPacked =
          db.read(
              tx ->
                  GraphReader.of(tx)
                      .isPacked((StoredProperty) tx.schema().table("City").property("at")));
      assertThat(isPacked).isTrue();
    }
  }

  @Test
  void aKeyHoldsUnderAnyLabel() throws IOException {
    for (String rows : List.of("1,Movie\n1,Sequel;Movie\n", "1,Sequel;Movie\n1,Movie\n")) {
      Import job =
          labelled(rows + "2,Movie\n")
              .edges("NEXT", "Movie", "Movie", file("next.csv", "from,to\n1,2\n"));
      assertThat(refusal(job)).contains("nodes.csv:3", "another Movie already has id 1");
      assertThat(graph(job.skipBadRows(folder.resolve("bad.txt"))))
          .hasSize(3)
          .last()
          .asString()
          .contains("-NEXT-Movie");
    }
  }

  @Test
  void edgesFindTheirEndsByAnyLabel() throws IOException {
    Path next = file("next.csv", "from,to\n1,2\n");
    Import job = labelled("1,Movie;Work\n2,Sequel;Movie;Work\n");
    assertThat(
            graph(job.edges("NEXT", "Movie", "Movie", next).edges("CITES", "Work", "Work", next)))
        .contains("Movie-NEXT-Sequel 0>0{}", "Movie-CITES-Sequel 0>0{}");
    try (Database db = Database.inMemory()) {
      job.into(db);
      new Import().edges("LATER", "Movie", "Movie", next).into(db);
      assertThat(dump(db)).contains("Movie-LATER-Sequel 0>0{}");
      assertThatThrownBy(() -> labelled("2,Movie\n").into(db)).hasMessageContaining("nodes.csv:2");
    }
  }

  @Test
  void aLabelGetsNoKeyThatSomeOfItsNodesLack() throws IOException {
    Import job = labelled("1,Person;Entity\n").nodes("Entity", file("entities.csv", "code\nx\n"));
    assertThat(graph(job)).containsExactly("Person:Entity{id=1}", "Entity{code='x'}");
    assertThat(remarks(job)).contains("Entity has no key");
  }

  @Test
  void anUnderscoreIsALabel() throws IOException {
    assertThat(graph(labelled("1,_\n2,A;_\n"))).containsExactly("_{id=1}", "A:_{id=2}");
    file("things.csv", "id\n1\n");
    assertThat(
            graph(
                new Import()
                    .schema(file("schema.yaml", "nodes: [{label: _, files: [things.csv]}]"))))
        .containsExactly("_{id=1}");
  }

  @Test
  void rareNamesAndTriplesAreLeftUndeclared() throws IOException {
    var nodes = new StringBuilder();
    var edges = new StringBuilder(":START_ID,:END_ID,:TYPE,w:int\n");
    int count = 2500;
    for (int i = 0; i < count; i++) {
      nodes.append(
          "{\"id:ID\":%s,\":LABEL\":[\"L%s\",\"X%s\"],\"k%s\":%s}\n".formatted(i, i % 50, i, i, i));
      edges.append("%s,%s,T%s,%s\n".formatted(i, (7 * i + 1) % count, i % 1000, i));
    }
    for (int i = 0; i < 1100; i++) {
      edges.append("0,50,BUSY,1\n");
    }
    Import job =
        new Import()
            .nodes(null, file("nodes.jsonl", nodes.toString()))
            .edges(null, null, null, file("edges.csv", edges.toString()));
    job.into(folder.resolve("db"));
    try (Database loaded = Database.open(folder.resolve("db"));
        Database live = Database.inMemory()) {
      job.into(live);
      for (Database db : List.of(loaded, live)) {
        assertThat(db.check().faults()).isEmpty();
        db.read(
            tx -> {
              SchemaView schema = GraphReader.of(tx).schema();
              assertThat(schema.ownRelations()).hasSizeLessThanOrEqualTo(64);
              assertThat(schema.ownRelations("BUSY")).hasSize(1);
              assertThat(schema.table("L49").property("k2499").storage.packing()).isNull();
              assertThat(Census.edgeCount(tx)).isEqualTo(count + 1100);
              Node last = tx.nodes("X2499").findFirst().orElseThrow();
              assertThat(last.properties()).isEqualTo(Map.of("id", 2499L, "k2499", 2499L));
              Edge edge = last.edges(Direction.OUT, "T499").getFirst();
              assertThat(List.of(edge.get("w"), edge.target().get("id")))
                  .containsExactly(2499L, 2494L);
              return null;
            });
      }
    }
  }

  @Test
  void anExportOfFormat1MeansNoLabelByAnUnderscore() throws IOException {
    file("_.csv", "\":ID\",\"n\"\n0,\"1\"\n");
    file("A.csv", "\":ID\",\"n\",\":LABEL\"\n0,\"\"\"two\"\"\",\n1,\"3.0\",\"B;_\"\n");
    file(
        "R.csv",
        "\":START_ID\",\":END_ID\",\":START_LABEL\",\":END_LABEL\"\n0,1,\"_\",\"A\"\n0,0,\"_\",\"_\"\n");
    Path schema =
        file(
            "schema.yaml",
            """
            nodes:
              - {label: _, properties: {"n": any}, files: [{path: _.csv}]}
              - {label: A, properties: {"n": any}, extra-labels: [B, _], files: [{path: A.csv}]}
            edges:
              - {type: R, from: _, to: A}
              - {type: R, from: _, to: _}
              - {type: R, files: [{path: R.csv}]}
            """);
    new Import().schema(schema).into(folder.resolve("db"));
    try (Database db = Database.open(folder.resolve("db"))) {
      List<String> found =
          db.read(
              tx ->
                  Stream.concat(
                          tx.nodes("A"),
                          tx.nodes("B")
                              .flatMap(
                                  b ->
                                      b
                                          .neighbours(Direction.IN)
                                          .getFirst()
                                          .neighbours(Direction.OUT)
                                          .stream()))
                      .map(node -> node.labels() + " " + node.get("n"))
                      .toList());
      assertThat(found).containsExactlyInAnyOrder("[A] two", "[B] 3.0", "[] 1");
    }
  }

  private Import labelled(String rows) throws IOException {
    return new Import().nodes(null, file("nodes.csv", "id:ID,:LABEL\n" + rows));
  }
}
