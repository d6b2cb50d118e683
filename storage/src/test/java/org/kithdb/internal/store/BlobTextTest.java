package org.kithdb.internal.store;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.kithdb.internal.value.ValueOrder;

class BlobTextTest {
  private static final List<String> LETTERS = List.of("a", "a", "b", "\0", "é", "ｚ", "😀");

  @Test
  void agreesWithStringsWhateverTheLengthAndAlignment() {
    var random = new Random(15);
    try (var store = new Store(1L << 30, false)) {
      var blobs = new Blobs(store);
      var text = new BlobText(store);
      for (int round = 0; round < 20_000; round++) {
        String part = word(random, 12);
        String whole =
            word(random, round % 3 * 6)
                + (round % 5 == 0 ? "" : part)
                + word(random, round % 2 * 9);
        long ref = blobs.add(whole.getBytes(UTF_8));
        long other = blobs.add(part.getBytes(UTF_8));
        var needle = new BlobText.Needle(part.getBytes(UTF_8));
        int order = Integer.signum(ValueOrder.compareText(whole, part));

        assertThat(
                List.of(
                    text.contains(ref, needle),
                    text.startsWith(ref, needle),
                    text.endsWith(ref, needle),
                    text.equal(ref, needle),
                    text.equal(ref, other),
                    Integer.signum(text.compare(ref, needle))))
            .as("%s and %s", whole, part)
            .isEqualTo(
                List.of(
                    whole.contains(part),
                    whole.startsWith(part),
                    whole.endsWith(part),
                    whole.equals(part),
                    whole.equals(part),
                    order));
        assertThat(text.hash(other)).isEqualTo(needle.hash());
        assertThat(Long.compare(text.prefix(ref), text.prefix(other))).isIn(0, order);
      }
    }
  }

  private static String word(Random random, int longest) {
    return random
        .ints(random.nextInt(longest + 1), 0, LETTERS.size())
        .mapToObj(LETTERS::get)
        .collect(Collectors.joining());
  }
}
