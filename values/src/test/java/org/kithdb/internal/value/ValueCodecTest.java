package org.kithdb.internal.value;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.ByteBuffer;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.kithdb.query.Point;

class ValueCodecTest {
  @Test
  void listsReadBackWholeAndMemberByMember() {
    var random = new Random(14);
    for (int round = 0; round < 2000; round++) {
      List<?> list = list(random, 0);
      byte[] bytes = ValueCodec.encode(list);
      assertThat(ValueCodec.decode(bytes)).isEqualTo(list);
      assertThat(ValueCodec.view(ByteBuffer.wrap(bytes))).isEqualTo(list);
    }
  }

  private static List<?> list(Random random, int depth) {
    int shared = random.nextBoolean() ? random.nextInt(9) : -1;
    List<Object> list = new ArrayList<>();
    for (int left = random.nextInt(6); left > 0; left--) {
      list.add(
          switch (shared >= 0 ? shared : random.nextInt(9)) {
            case 0 -> null;
            case 1 -> random.nextBoolean();
            case 2 -> random.nextLong();
            case 3 -> random.nextGaussian();
            case 4 -> "é".repeat(List.of(0, 1, 127, 128).get(random.nextInt(4)));
            case 5 -> Instant.ofEpochSecond(random.nextInt(), random.nextInt(2));
            case 6 -> random.nextBoolean() ? Point.cartesian(1, 2) : Point.wgs84(1, 2, 3);
            case 7 -> random.nextBoolean() ? LocalDate.MAX : LocalDate.EPOCH;
            default -> depth < 2 ? list(random, depth + 1) : random.nextInt();
          });
    }
    return list;
  }

  @Test
  void membersOfOneTypeArePacked() {
    assertThat(ValueCodec.encode(new float[1536])).hasSize(1 + 4 * 1536);
    assertThat(ValueCodec.encode(Collections.nCopies(1536, 0.1))).hasSize(7 + 8 * 1536);
    assertThat(ValueCodec.encode(Collections.nCopies(1536, true))).hasSize(7 + 1536);
  }

  @Test
  void anArrayThatAQueryCopiesStaysOne() {
    for (Object array : List.of(new byte[] {-1, 2}, new float[] {0.1f}, new byte[0])) {
      Object copy = ValueCodec.decode(ValueCodec.encode(QueryValues.fromStored(array)));
      assertThat(copy).isEqualTo(array);
    }
  }

  @Test
  void format1StillDecodes() {
    String hex = "0903000000" + "08020000006869" + "090100000002" + "07e803000000000000";
    assertThat(ValueCodec.decode(HexFormat.of().parseHex(hex)))
        .isEqualTo(List.of("hi", List.of(true), Instant.ofEpochSecond(1)));
  }
}
