package org.kithdb.internal.list;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Comparator;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.kithdb.internal.heap.WorkingMemory;

class KeySorterTest {
  @AutoClose private final WorkingMemory memory = new WorkingMemory(null);

  @Test
  void sortsByKeyAndThenByTheTieBreakAtEverySizeAndSpread() {
    var random = new Random(1);
    var sorter = new KeySorter(memory, (left, right) -> Integer.compare(right, left));
    for (int count : new int[] {1, 2, 17, 255, 256, 5000, 300}) {
      for (int shift : new int[] {0, 20, 55, 62, 63}) {
        long[] keys = random.longs(count).map(key -> key >> shift).toArray();
        sorter.makeRoom(count);
        IntStream.range(0, count).forEach(item -> sorter.set(item, keys[item], item));

        assertThat(IntStream.range(0, count).map(sorter.sort(count)::get))
            .isEqualTo(
                IntStream.range(0, count)
                    .boxed()
                    .sorted(
                        Comparator.<Integer>comparingLong(i -> keys[i]).thenComparingInt(i -> -i))
                    .toList());
      }
    }
  }
}
