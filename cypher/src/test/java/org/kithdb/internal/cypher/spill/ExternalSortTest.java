package org.kithdb.internal.cypher.spill;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.kithdb.Database;
import org.kithdb.internal.cypher.graph.NodeRef;
import org.kithdb.internal.cypher.runtime.Budget;
import org.kithdb.internal.cypher.value.RandomValues;

/** Compares with the JDK's stable sort, on columns that take each way of normalising a key. */
class ExternalSortTest {
  private static final List<Function<Random, @Nullable Object>> COLUMNS =
      List.of(
          random -> (long) random.nextInt(4),
          Random::nextLong,
          random -> random.nextLong(-3000, 3000) << 20,
          Random::nextGaussian,
          random -> pick(random, RandomValues.NUMBERS),
          random -> pick(random, RandomValues.NUMBERS).doubleValue(),
          Random::nextBoolean,
          random -> new NodeRef(random.nextLong(3) << 32 | random.nextInt(9)),
          random -> LocalDate.ofEpochDay(random.nextInt(-20, 20)),
          ExternalSortTest::time,
          random ->
              random.nextInt(200) == 0 ? LocalDateTime.MAX.atZone(ZoneOffset.UTC) : time(random),
          random -> text(random, "\0a\u00fe"),
          random -> "x".repeat(7) + text(random, "a\u00ff"),
          random -> "shared ".repeat(random.nextBoolean() ? 2 : 20) + text(random, "ab"),
          random -> text(random, "\0\ud800\udfff\uffff"),
          random -> new RandomValues(random.nextLong()).list(1).getFirst());

  @Test
  void agreesWithAStableSortOnTheHeapAndThroughFiles() {
    try (var db = Database.inMemory()) {
      db.update(
          tx -> {
            for (int seed = 0; seed < 96; seed++) {
              var random = new Random(seed);
              try (var budget = new Budget(tx, pick(random, List.of(1 << 14, 1 << 17, 1 << 30)))) {
                check(seed, random, budget);
                assertThat(budget.held()).isZero();
              }
            }
          });
    }
  }

  private static void check(int seed, Random random, Budget budget) {
    var columns = List.of(COLUMNS.get(seed % COLUMNS.size()), pick(random, COLUMNS));
    SortColumn[] order = {
      SortColumn.ofValue(0, random.nextBoolean()), SortColumn.ofValue(1, random.nextBoolean())
    };
    int limit = pick(random, List.of(1, 10, 150, 900));
    var shape = new SavedRow(1 + TopK.OWN_LONGS, 2);
    var all = new ExternalSort(shape, order, budget);
    var best = new TopK(shape, order, limit, budget);
    List<SavedRow> rows = new ArrayList<>();
    for (int i = 0, count = seed % 7 == 0 ? 5000 : random.nextInt(1500); i < count; i++) {
      SavedRow row = shape.ofSameShape();
      row.longs[0] = i;
      Arrays.setAll(
          row.values, at -> random.nextInt(9) == 0 ? null : columns.get(at).apply(random));
      rows.add(row);
    }
    List<String> expected =
        rows.stream()
            .sorted((left, right) -> SortColumn.compare(order, left, right))
            .map(ExternalSortTest::describe)
            .toList();

    List<String> found = new ArrayList<>();
    Predicate<SavedRow> collect = row -> found.add(describe(row));
    rows.forEach(all::add);
    all.drain(shape, collect);
    assertThat(found).as("seed %d", seed).isEqualTo(expected);

    found.clear();
    for (SavedRow row : rows) {
      Arrays.setAll(shape.values, best::worst);
      if (!best.isFull() || SortColumn.compare(order, row, shape) < 0) {
        best.add(row);
      }
    }
    best.drain(shape, collect.and(_ -> found.size() < limit));
    assertThat(found).as("seed %d", seed).isEqualTo(expected.stream().limit(limit).toList());
  }

  private static String describe(SavedRow row) {
    return row.longs[0] + " " + Arrays.toString(row.values);
  }

  private static ZonedDateTime time(Random random) {
    return ZonedDateTime.parse("1970-01-01T00:00Z")
        .plusNanos(random.nextLong(-9, 9) * 400_000)
        .withZoneSameInstant(ZoneOffset.ofHours(random.nextInt(2)));
  }

  private static String text(Random random, String alphabet) {
    return String.join(
        "",
        Stream.generate(() -> String.valueOf(alphabet.charAt(random.nextInt(alphabet.length()))))
            .limit(random.nextInt(11))
            .toList());
  }

  private static <T> T pick(Random random, List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
