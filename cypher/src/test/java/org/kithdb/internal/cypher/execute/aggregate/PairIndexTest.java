package org.kithdb.internal.cypher.execute.aggregate;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class PairIndexTest {
  private static final int ROWS = 100;

  @ParameterizedTest
  @EnumSource
  void numbersPairsByFirstArrivalHoweverTheyAreClustered(PairIndex.Lead lead) {
    var random = new Random(15);
    for (int prefixRun : new int[] {1, 30}) {
      for (int keyRun : new int[] {1, 30}) {
        for (int values : new int[] {20, 2000}) {
          check(new PairIndex(lead), prefixRun, keyRun, values, random);
        }
      }
    }
  }

  private static void check(PairIndex index, int prefixRun, int keyRun, int values, Random random) {
    Map<List<Long>, Integer> expected = new HashMap<>();
    int prefix = 0;
    long key = 0;
    for (int batch = 0; batch < 100; batch++) {
      int[] numbers = new int[ROWS];
      long[] keys = new long[ROWS];
      boolean[] nulls = new boolean[ROWS];
      int[] right = new int[ROWS];
      for (int row = 0; row < ROWS; row++) {
        prefix = random.nextInt(prefixRun) == 0 ? random.nextInt(values) : prefix;
        key = random.nextInt(keyRun) == 0 ? random.nextInt(values) - 1 : key;
        numbers[row] = prefix;
        nulls[row] = key < 0;
        keys[row] = Math.max(0, key);
        int next = expected.size();
        right[row] = expected.computeIfAbsent(List.of((long) prefix, key), _ -> next);
      }
      index.number(numbers, keys, nulls, ROWS);
      assertThat(numbers).isEqualTo(right);
    }
    assertThat(index.size()).isEqualTo(expected.size());
    expected.forEach(
        (pair, number) -> {
          assertThat((long) index.prefix(number)).isEqualTo(pair.getFirst());
          assertThat(index.key(number)).isEqualTo(Math.max(0, pair.getLast()));
        });
  }
}
