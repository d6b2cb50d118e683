package org.kithdb.internal.index;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class KeyEncoderTest {
  private static byte[] key(Object... values) {
    return KeyEncoder.of(Arrays.asList(values)).toByteArray();
  }

  @Test
  void keysSortAsTheirValuesDoWhateverFollows() {
    var random = new Random(1);
    List<Object> values =
        new ArrayList<>(Stream.generate(() -> RandomValues.any(random)).limit(700).toList());
    values.addAll(Arrays.asList(null, "\ud83d", "\ude00", Long.MIN_VALUE, -0x1p63));
    for (Object left : values) {
      byte[] low = key(left, List.of());
      for (Object right : values) {
        int expected = RandomValues.compare(left, right) <= 0 ? -1 : 1;
        if (Integer.signum(Arrays.compareUnsigned(low, key(right, null))) != expected) {
          throw new AssertionError(
              "%s and %s should compare as %d".formatted(left, right, expected));
        }
      }
    }
  }
}
