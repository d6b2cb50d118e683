package org.kithdb.internal.lucene;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.kithdb.Database;
import org.kithdb.Hit;
import org.kithdb.Node;
import org.kithdb.OpenReadTx;
import org.kithdb.error.CancelledException;
import org.kithdb.internal.graph.GraphReader;
import org.kithdb.internal.graph.IndexSearch;
import org.kithdb.internal.index.SearchIndexes;
import org.kithdb.schema.Alteration;
import org.kithdb.schema.Drop;
import org.kithdb.schema.Edges;
import org.kithdb.schema.FullTextIndex;
import org.kithdb.schema.Index;
import org.kithdb.schema.Nodes;
import org.kithdb.schema.Owner;
import org.kithdb.schema.VectorIndex;

class SearchApiTest {
  private final Database db = Database.inMemory();
  private final Random random = new Random(1);

  @AfterEach
  void close() {
    db.close();
  }

  @Test
  void largeIndexFindsMostNeighboursAndNothingDeleted() {
    db.update(
        tx ->
            IntStream.range(0, 3000)
                .forEach(
                    i -> tx.createNode(i % 50 == 0 ? "Rare" : "Common", Map.of("v", vector(16)))));
    db.update(
        tx ->
            Stream.concat(tx.nodes("Rare"), tx.nodes("Common"))
                .toList()
                .forEach(it -> tx.addLabel(it, "Doc")));
    db.declare(VectorIndex.nodes("v", "Doc", "v", 16));
    db.update(
        tx -> {
          IndexSearch.awaitAll(GraphReader.of(tx));
          tx.nodes("Common").limit(1000).toList().forEach(tx::delete);
          List<Node> all = tx.nodes("Doc").toList();
          long found = 0;
          for (int i = 0; i < 20; i++) {
            float[] target = vector(16);
            List<Hit> hits = tx.searchVectors("v", target, 10);
            assertThat(hits).hasSize(10).allMatch(hit -> hit.entity().get("v") != null);
            found += tx.searchVectors("v", target, 10, all).stream().filter(hits::contains).count();
            assertThat(tx.searchVectors("v", target, 100, tx.nodes("Rare").toList())).hasSize(60);
          }
          assertThat(found).isGreaterThanOrEqualTo(190);
        });
  }

  @Test
  void readersSeeWholeCommitsWhileTheIndexerRuns() {
    db.declare(FullTextIndex.nodes("text", "Doc", "body"));
    db.update(
        tx -> IntStream.range(0, 600).forEach(_ -> tx.createNode("Doc", Map.of("body", "round0"))));
    var writer =
        CompletableFuture.runAsync(
            () ->
                IntStream.range(1, 25)
                    .forEach(
                        round ->
                            db.update(
                                tx ->
                                    tx.nodes("Doc")
                                        .toList()
                                        .forEach(
                                            it -> tx.setProperty(it, "body", "round" + round)))));
    do {
      try (OpenReadTx tx = db.beginRead()) {
        String word = (String) tx.nodes("Doc").findFirst().orElseThrow().get("body");
        assertThat(tx.searchText("text", word, 9999)).hasSize(600);
        assertThat(tx.searchText("text", "round* -" + word, 9999)).isEmpty();
      }
    } while (!writer.isDone());
    writer.join();
  }

  @Test
  void largeBuildMissesNothing() {
    db.update(
        tx ->
            IntStream.range(0, 17_000)
                .forEach(i -> tx.createNode("Doc", Map.of("body", "all w" + i))));
    db.declare(FullTextIndex.nodes("text", "Doc", "body"));
    assertThat(db.<List<Hit>>read(tx -> tx.searchText("text", "all", 99_999))).hasSize(17_000);
    assertThat(db.check().faults()).isEmpty();
  }

  @Test
  void vectorsMayHave4096Dimensions() {
    float[] vector = vector(4096);
    db.declare(VectorIndex.nodes("v", "Doc", "v", 4096));
    db.update(tx -> tx.createNode("Doc", Map.of("v", vector)));
    try (OpenReadTx tx = db.beginRead()) {
      IndexSearch.awaitAll(GraphReader.of(tx));
      assertThat(tx.searchVectors("v", vector, 1).getFirst().score()).isBetween(0.9999, 1.0);
    }
    assertThatThrownBy(() -> VectorIndex.nodes("v", "Doc", "v", 4097))
        .hasMessageContaining("from 1 to 4096 dimensions");
  }

  @Test
  void singleValuedAndMovedEdgesStayIndexed() {
    db.declare(
        Nodes.of("A"), Edges.of("A", "R", "A").single(), FullTextIndex.edges("text", "R", "body"));
    db.update(
        tx -> {
          Node a = tx.createNode("A", Map.of());
          tx.delete(tx.createEdge(a, "R", a, Map.of("body", "old")));
          tx.createEdge(a, "R", a, Map.of("body", "new"));
          for (int i = 0; i < 100; i++) {
            tx.createEdge(a, "R", tx.createNode("B" + i, Map.of()), Map.of("body", "shared"));
          }
        });
    assertThat(bodies("shared")).hasSize(100);
    db.declare(Edges.of("A", "R", "B99"));
    assertThat(bodies("shared")).hasSize(100).containsOnly("shared");
    assertThat(bodies("old new")).containsExactly("new");
    assertThat(db.check().faults()).isEmpty();
  }

  @Test
  void indexFollowsRenamesAndEndsWithWhatItCovers() {
    db.declare(
        FullTextIndex.nodes("text", "Doc", "text"), FullTextIndex.nodes("other", "Note", "text"));
    db.update(tx -> tx.addLabel(tx.createNode("Doc", Map.of("text", "fox")), "Note"));
    assertThat(db.<List<Hit>>read(tx -> tx.searchText("other", "fox", 1))).hasSize(1);
    db.declare(
        new Alteration.RenameLabel("Doc", "Page"),
        new Alteration.RenameProperty(Owner.label("Page"), "text", "body"));
    assertThat(db.schema().declarations()).contains(FullTextIndex.nodes("text", "Page", "body"));
    assertThat(bodies("body:fox")).containsExactly("fox");
    assertThat(db.<List<Hit>>read(tx -> tx.searchText("other", "fox", 1))).isEmpty();
    db.declare(new Alteration.DeleteNodes("Page"));
    assertThatThrownBy(() -> bodies("fox")).hasMessageContaining("no such fulltext schema index");
  }

  @Test
  void namesAreSharedWithOtherIndexes() {
    db.declare(FullTextIndex.nodes("text", "Doc", "body"), new Index("Doc", "n", "number"));
    assertThatThrownBy(() -> db.declare(new Index("Doc", "m", "text")))
        .hasMessageContaining("is taken");
    assertThatThrownBy(() -> db.declare(VectorIndex.nodes("number", "Doc", "v", 2)))
        .hasMessageContaining("is taken");
  }

  @Test
  void everyAnalyzerTakesAHugeWord() {
    db.update(tx -> tx.createNode("Doc", Map.of("body", List.of("x".repeat(40_000), "kith"))));
    for (var analyzer : SearchIndexes.provider().analyzers()) {
      db.update(
          tx -> {
            tx.declare(
                new Drop("text"),
                FullTextIndex.nodes("text", "Doc", "body").withAnalyzer(analyzer.name()));
            assertThat(tx.searchText("text", "kith", 9)).as(analyzer.name()).hasSize(1);
          });
    }
  }

  @Test
  void badTextIsRefusedInWords() {
    db.declare(FullTextIndex.nodes("text", "Doc", "body"));
    db.update(tx -> tx.createNode("Doc", Map.of("body", "fox")));
    Map.of(
            " ",
            "it is empty",
            "red (",
            "it ends too early",
            "red ) fox",
            "\")\" is unexpected at character 5",
            "\"red",
            "is not closed",
            "/[a/",
            "Cannot search for",
            "/.*a.{40}/",
            "Simplify it",
            "(a ".repeat(70) + ")".repeat(70),
            "nest more than 32 deep",
            "(".repeat(90_000),
            "nest more than 32 deep",
            IntStream.range(0, 2000).mapToObj(i -> "w" + i).collect(joining(" ")),
            "more than 1,024 terms",
            "a".repeat(100_001),
            "more than 100,000 characters")
        .forEach(
            (text, words) ->
                assertThatThrownBy(() -> bodies(text))
                    .isInstanceOf(IllegalArgumentException.class)
                    .hasMessageContaining(words));
    assertThatThrownBy(() -> bodies("/(a{9999}){1,9999}/"))
        .hasMessageContaining("repeats too often");
    assertThat(bodies("/fo{1,3}x/")).hasSize(1);
    assertThat(bodies("(a ".repeat(32) + "fox" + ")".repeat(32))).hasSize(1);
  }

  @Test
  void randomTextGivesRowsOrARefusal() {
    db.declare(FullTextIndex.nodes("text", "Doc", "body", "title"));
    db.update(tx -> tx.createNode("Doc", Map.of("body", "red fox", "title", "fox")));
    List<String> parts =
        List.of(
            "fox",
            "red",
            " ",
            " ",
            "AND",
            "NOT",
            " TO ",
            "body:",
            "0",
            "9e99",
            "0.5",
            "99999999999999999999999999999999999999999",
            "\\u00",
            "+",
            "-",
            "(",
            ")",
            "[",
            "]",
            "{",
            "}",
            "^",
            "\"",
            "~",
            "*",
            "?",
            ":",
            "\\",
            "/",
            "\ud800");
    int answered = 0;
    for (int i = 0; i < 3000; i++) {
      String text =
          random
              .ints(1 + random.nextInt(6), 0, parts.size())
              .mapToObj(parts::get)
              .collect(joining());
      try {
        answered += bodies(text).size();
      } catch (IllegalArgumentException refused) {
        assertThat(refused).as(text).hasMessageStartingWith("Cannot search for");
      }
    }
    assertThat(answered).isPositive();
  }

  @Test
  void searchIgnoresAnInterruptAndHeedsACancellation() {
    db.update(tx -> tx.createNode("Doc", Map.of("body", "fox")));
    db.declare(FullTextIndex.nodes("text", "Doc", "body"));
    Thread.currentThread().interrupt();
    assertThat(bodies("fox")).hasSize(1);
    assertThat(Thread.interrupted()).isTrue();
    try (OpenReadTx tx = db.beginRead()) {
      tx.cancel();
      assertThatThrownBy(() -> tx.searchText("text", "fox", 1))
          .isInstanceOf(CancelledException.class);
    }
  }

  private List<Object> bodies(String query) {
    return db.read(
        tx ->
            tx.searchText("text", query, 999).stream()
                .map(hit -> hit.entity().get("body"))
                .toList());
  }

  private float[] vector(int dimensions) {
    float[] vector = new float[dimensions];
    for (int i = 0; i < dimensions; i++) {
      vector[i] = (float) random.nextGaussian();
    }
    return vector;
  }
}
