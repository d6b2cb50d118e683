package org.kithdb.internal.cypher.random;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.kithdb.Database;
import org.kithdb.OpenReadTx;
import org.kithdb.OpenWriteTx;
import org.kithdb.query.Changes;

/**
 * Random statements give the same answers in every {@link Variant}.
 *
 * <p>For a longer run: {@code -Dcypher.queries=5000 -Dcypher.seed=7}. Each round of statements has
 * a new graph and the next seed, so the seed that a failure prints repeats it in the first round.
 */
class DifferentialTest {
  private static final int READS = 42;
  private static final int FILTERS = 50;
  private static final int WRITES = 8;
  private static final int READS_AMID_WRITES = 8;
  private static final int ROUND = READS + FILTERS + WRITES + 2 * READS_AMID_WRITES;

  private static final long SEED = Long.getLong("cypher.seed", 1);
  private static final int ROUNDS =
      Math.ceilDiv(Integer.getInteger("cypher.queries", ROUND), ROUND);

  /** A write transaction has one thread, and cannot go on after it runs out of memory. */
  private static final List<Variant> WRITERS = List.of(Variant.GENERATED, Variant.AS_WRITTEN);

  private final Referee referee = new Referee();
  private long changing;

  @TempDir Path folder;

  @ParameterizedTest
  @EnumSource
  void variantsAgreeOnALargeGraph(GraphKind kind) {
    for (long seed = SEED; seed < SEED + ROUNDS; seed++) {
      var dice =
          new Dice(
              seed * GraphKind.values().length + List.of(GraphKind.values()).indexOf(kind), false);
      var graph = new SampleGraph(dice);
      referee.enter(seed, kind);
      List<Query> reads = reads(graph, dice, READS);
      List<Query> writes =
          Stream.generate(new RandomWrite(graph, dice)::next).limit(WRITES).toList();
      try (Database database = kind.create(graph, folder.resolve("graph" + seed))) {
        try (OpenReadTx tx = database.beginRead()) {
          reads.forEach(query -> referee.compare(tx, query));
          for (int i = 0; i < FILTERS; i++) {
            referee.compare(tx, RandomRead.filter(dice));
          }
        }
        compareWrites(database, writes, reads(graph, dice, READS_AMID_WRITES));
        compareOnAnOldSnapshot(database, writes, reads(graph, dice, READS_AMID_WRITES));
      }
    }
    assertThat(referee.shareWithRows()).as("runs with rows").isGreaterThan(0.5);
    assertThat(changing)
        .as("writes that change something")
        .isGreaterThanOrEqualTo(ROUNDS * WRITES / 4);
    assertThat(referee.shareOutOfMemory()).as("runs out of memory").isLessThan(0.25);
  }

  @Test
  void variantsAgreeOnSmallGraphsWithDerivedLists() {
    for (long seed = SEED; seed < SEED + ROUNDS; seed++) {
      var random = new SplittableRandom(seed);
      for (boolean wide : List.of(false, true)) {
        referee.enter(seed, wide ? "small and wide" : "small");
        try (Database database = RandomGraph.create(random, wide);
            OpenReadTx tx = database.beginRead()) {
          for (int i = 0; i < ROUND / 2; i++) {
            referee.compare(tx, Query.unordered(RandomQuery.write(random), RandomQuery.PARAMETERS));
          }
        }
      }
    }
    assertThat(referee.shareWithRows()).as("runs with rows").isGreaterThan(0.2);
  }

  private static List<Query> reads(SampleGraph graph, Dice dice, int count) {
    return Stream.generate(() -> RandomRead.write(graph, dice)).limit(count).toList();
  }

  /** Each variant makes the changes and rolls them back. The first also reads among them. */
  private void compareWrites(Database database, List<Query> writes, List<Query> reads) {
    List<List<Answer>> expected = new ArrayList<>();
    List<List<Answer>> graph;
    try (OpenWriteTx tx = database.beginWrite()) {
      writes.forEach(write -> expected.add(referee.run(Variant.CLOSURES, tx, write)));
      reads.forEach(read -> referee.compare(tx, read));
      graph =
          RandomWrite.DUMP.stream().map(dump -> referee.run(Variant.CLOSURES, tx, dump)).toList();
    }
    changing +=
        expected.stream().filter(it -> !it.getFirst().changes().equals(Changes.NONE)).count();
    for (Variant variant : WRITERS) {
      try (OpenWriteTx tx = database.beginWrite()) {
        for (int i = 0; i < writes.size(); i++) {
          referee.check(variant, tx, writes.get(i), expected.get(i), variant.isExact());
        }
        for (int i = 0; i < graph.size(); i++) {
          try {
            referee.check(Variant.CLOSURES, tx, RandomWrite.DUMP.get(i), graph.get(i), false);
          } catch (AssertionError e) {
            List<String> texts = writes.stream().map(Query::text).toList();
            throw new AssertionError(
                "%s\n%s left another graph after:\n%s"
                    .formatted(e.getMessage(), variant, String.join(";\n\n", texts)),
                e);
          }
        }
      }
    }
  }

  /** The snapshot's answers stay as they were, while and after its rows are overwritten. */
  private void compareOnAnOldSnapshot(Database database, List<Query> writes, List<Query> reads) {
    try (OpenReadTx old = database.beginRead()) {
      List<List<Answer>> before =
          reads.stream().map(read -> referee.run(Variant.CLOSURES, old, read)).toList();
      database.update(
          tx -> {
            tx.query(
                """
                MATCH (n) WHERE n.id % 3 = 1 SET n:X, n.small = 7 - n.id % 9, n.huge = n.id,
                  n.real = n.tenths, n.tenths = 0.5, n.word = n.phrase, n.colour = 'new',
                  n.flag = NOT n.flag, n.day = date(n.moment), n.moment = null, n.mixed = n.rare""");
            tx.query("MATCH ()-[e]->() WHERE e.id % 7 = 1 SET e.small = 3, e.real = null");
            tx.query("MATCH ()-[e]->() WHERE e.id % 7 = 2 DELETE e");
          });
      // The commits may bring a new plan at any moment, so only what Cypher determines is compared.
      var commits =
          CompletableFuture.runAsync(
              () ->
                  writes.forEach(
                      write -> database.update(tx -> referee.run(Variant.CLOSURES, tx, write))));
      try {
        for (int i = 0; i < reads.size(); i++) {
          for (Variant variant : Variant.values()) {
            referee.check(variant, old, reads.get(i), before.get(i), false);
          }
        }
      } finally {
        commits.join();
      }
    }
  }
}
