package org.kithdb.internal.lucene;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.kithdb.Database;
import org.kithdb.Edge;
import org.kithdb.Entity;
import org.kithdb.Hit;
import org.kithdb.Node;
import org.kithdb.OpenReadTx;
import org.kithdb.OpenWriteTx;
import org.kithdb.ReadTx;
import org.kithdb.WriteTx;
import org.kithdb.internal.graph.GraphReader;
import org.kithdb.internal.graph.IndexSearch;
import org.kithdb.internal.value.Values;
import org.kithdb.schema.Drop;
import org.kithdb.schema.FullTextIndex;
import org.kithdb.schema.SearchIndex;
import org.kithdb.schema.VectorIndex;

/** Random changes, with every search compared with a scan of the same transaction's graph. */
class SearchModelTest {
  private static final List<String> LABELS = List.of("A", "B", "C");
  private static final List<String> WORDS = List.of("ant", "bee", "cat", "dog", "eel", "fox");
  private static final List<SearchIndex> INDEXES =
      List.of(
          new FullTextIndex("text", false, List.of("A", "B"), List.of("body"), "whitespace"),
          FullTextIndex.edges("edgeText", "R", "body"),
          VectorIndex.nodes("vectors", "A", "v", 3),
          VectorIndex.edges("edgeVectors", "R", "v", 3)
              .withSimilarity(VectorIndex.Similarity.EUCLIDEAN));

  @TempDir Path folder;
  private Random random;
  private int hitsCompared;

  @ParameterizedTest
  @ValueSource(longs = {1, 2})
  void everySearchSeesItsOwnSnapshot(long seed) throws IOException {
    random = new Random(seed);
    Path home = folder.resolve("0");
    for (int life = 1; life <= 4; life++) {
      try (Database db = Database.open(home)) {
        db.declare(INDEXES.toArray(SearchIndex[]::new));
        live(db);
        assertThat(db.check().faults()).isEmpty();
      }
      File cache = home.resolve("search.cache").toFile();
      File saved = folder.resolve("saved").toFile();
      if (life == 1) {
        FileUtils.copyDirectory(cache, saved);
      } else if (life == 3) {
        // As after a kill: the files are those of a much earlier commit.
        FileUtils.deleteDirectory(cache);
        FileUtils.copyDirectory(saved, cache);
      }
    }
    assertThat(hitsCompared).isGreaterThan(2000);
  }

  private void live(Database db) {
    var snapshots = new ArrayList<OpenReadTx>();
    for (int step = 0; step < 30; step++) {
      try (OpenWriteTx tx = db.beginWrite()) {
        for (int changes = random.nextInt(12); changes > 0; changes--) {
          change(tx);
          if (random.nextInt(6) == 0) {
            compare(tx);
          }
        }
        if (random.nextInt(5) > 0) {
          tx.commit();
        }
      }
      snapshots.add(db.beginRead());
      if (random.nextInt(3) == 0) {
        IndexSearch.awaitAll(GraphReader.of(snapshots.getLast()));
      }
      compare(snapshots.getLast());
      compare(pick(snapshots));
      if (snapshots.size() > 4) {
        snapshots.remove(random.nextInt(snapshots.size())).close();
      }
    }
    snapshots.forEach(OpenReadTx::close);
  }

  private void change(WriteTx tx) {
    List<Node> nodes = nodes(tx, LABELS);
    List<Entity> all = Stream.<Entity>concat(nodes.stream(), edges(tx).stream()).toList();
    switch (nodes.size() < 3 ? 0 : random.nextInt(60) / 5) {
      case 0, 1 -> tx.createNode(pick(LABELS), Map.of("body", text(), "v", vector()));
      case 2, 3 ->
          tx.createEdge(
              pick(nodes),
              pick(List.of("R", "R", "S")),
              pick(nodes),
              Map.of("body", text(), "v", vector()));
      case 4, 5 ->
          tx.setProperty(
              pick(all),
              "body",
              pick(Arrays.asList(text(), text(), List.of(text(), 1L, text()), 7L, "", null)));
      case 6, 7 ->
          tx.setProperty(
              pick(all),
              "v",
              pick(
                  Arrays.asList(
                      vector(), List.of(1L, random.nextDouble(), 0.5), new float[2], "v", null)));
      case 8 -> tx.addLabel(pick(nodes), pick(LABELS));
      case 9 -> tx.removeLabel(pick(nodes), pick(LABELS));
      case 10 -> tx.delete(pick(all));
      default -> {
        if (random.nextInt(4) == 0) {
          SearchIndex index = pick(INDEXES);
          tx.declare(new Drop(index.name()), index);
        }
      }
    }
  }

  private void compare(ReadTx tx) {
    String word = pick(WORDS);
    compare(limit -> tx.searchText("text", word, limit), bm25(nodes(tx, List.of("A", "B")), word));
    compare(limit -> tx.searchText("edgeText", word, limit), bm25(edges(tx), word));
    float[] target = vector();
    List<Node> nodes = nodes(tx, List.of("A"));
    compare(limit -> tx.searchVectors("vectors", target, limit), similarities(nodes, target, true));
    compare(
        limit -> tx.searchVectors("edgeVectors", target, limit),
        similarities(edges(tx), target, false));
    List<Node> some = nodes(tx, List.of("B"));
    compare(
        limit -> tx.searchVectors("vectors", target, limit, some),
        similarities(some.stream().filter(nodes::contains).toList(), target, true));
  }

  private void compare(Function<Integer, List<Hit>> search, Map<Entity, Double> expected) {
    List<Hit> hits = search.apply(Integer.MAX_VALUE);
    assertThat(hits.stream().map(Hit::entity))
        .containsExactlyInAnyOrderElementsOf(expected.keySet());
    hits.forEach(
        hit -> assertThat(hit.score()).isCloseTo(expected.get(hit.entity()), within(1e-5)));
    assertThat(hits.reversed()).isSortedAccordingTo(Comparator.comparingDouble(Hit::score));
    assertThat(search.apply(3)).isEqualTo(hits.subList(0, Math.min(3, hits.size())));
    hitsCompared += hits.size();
  }

  private static Map<Entity, Double> bm25(List<? extends Entity> entities, String word) {
    var texts = new HashMap<Entity, List<String>>();
    for (Entity entity : entities) {
      Object body = entity.get("body");
      List<String> words =
          (body instanceof List<?> list ? list.stream() : Stream.of(body))
              .flatMap(
                  it ->
                      it instanceof String text && !text.isEmpty()
                          ? Stream.of(text.split(" "))
                          : Stream.empty())
              .toList();
      if (!words.isEmpty()) {
        texts.put(entity, words);
      }
    }
    double average = texts.values().stream().mapToInt(List::size).average().orElse(0);
    long having = texts.values().stream().filter(words -> words.contains(word)).count();
    double idf = Math.log(1 + (texts.size() - having + 0.5) / (having + 0.5));
    var scores = new HashMap<Entity, Double>();
    texts.forEach(
        (entity, words) -> {
          int frequency = Collections.frequency(words, word);
          if (frequency > 0) {
            scores.put(
                entity,
                idf * frequency / (frequency + 1.2 * (0.25 + 0.75 * words.size() / average)));
          }
        });
    return scores;
  }

  private static Map<Entity, Double> similarities(
      List<? extends Entity> entities, float[] target, boolean cosine) {
    var scores = new HashMap<Entity, Double>();
    for (Entity entity : entities) {
      List<?> vector = Values.asList(entity.get("v"));
      if (vector != null && vector.size() == target.length) {
        double product = 0;
        double own = 0;
        double other = 0;
        for (int i = 0; i < target.length; i++) {
          double member = ((Number) vector.get(i)).doubleValue();
          product += member * target[i];
          own += member * member;
          other += (double) target[i] * target[i];
        }
        scores.put(
            entity,
            cosine
                ? (1 + product / Math.sqrt(own * other)) / 2
                : 1 / (1 + own + other - 2 * product));
      }
    }
    return scores;
  }

  private static List<Node> nodes(ReadTx tx, List<String> labels) {
    return labels.stream().flatMap(tx::nodes).distinct().toList();
  }

  /** Also those between nodes that have lost their labels. */
  private static List<Edge> edges(ReadTx tx) {
    return tx.query("MATCH ()-[r:R]->() RETURN id(r) AS id").column("id").stream()
        .map(id -> tx.edge((Long) id).orElseThrow())
        .toList();
  }

  private String text() {
    return Stream.generate(() -> pick(WORDS)).limit(1 + random.nextInt(5)).collect(joining(" "));
  }

  private float[] vector() {
    return new float[] {random.nextFloat() - 0.5f, random.nextFloat() - 0.5f, random.nextFloat()};
  }

  private <T> T pick(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
