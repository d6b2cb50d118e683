package org.kithdb.internal.cypher.execute.aggregate;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongSupplier;
import org.junit.jupiter.api.Test;

class KeyIndexTest {
  private static final int ROWS = 100;

  @Test
  void numbersPairsByFirstArrivalHoweverTheKeysAreSpread() {
    var random = new Random(15);
    var ascending = new AtomicLong();
    List<LongSupplier> spreads =
        List.of(
            random::nextLong,
            () -> random.nextInt(5),
            () -> random.nextInt(50_000),
            () -> ascending.addAndGet(random.nextInt(3)),
            () -> Long.MIN_VALUE + random.nextInt(900),
            () -> Long.MAX_VALUE - random.nextInt(900),
            () -> random.nextInt(300) == 0 ? random.nextLong() : random.nextInt(900));
    for (LongSupplier keys : spreads) {
      for (int prefixes : new int[] {1, 40}) {
        var index = new KeyIndex();
        Map<List<Object>, Integer> expected = new HashMap<>();
        for (int batch = 0; batch < 300; batch++) {
          int[] numbers = random.ints(ROWS, 0, prefixes).toArray();
          long[] values = new long[ROWS];
          boolean[] nulls = new boolean[ROWS];
          int[] right = new int[ROWS];
          for (int row = 0; row < ROWS; row++) {
            nulls[row] = random.nextInt(50) == 0;
            values[row] = nulls[row] ? 0 : keys.getAsLong();
            int next = expected.size();
            right[row] =
                expected.computeIfAbsent(List.of(numbers[row], values[row], nulls[row]), _ -> next);
          }
          index.number(numbers, values, nulls, ROWS);
          assertThat(numbers).isEqualTo(right);
        }
      }
    }
  }
}
