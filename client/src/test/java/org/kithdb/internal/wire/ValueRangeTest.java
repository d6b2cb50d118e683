package org.kithdb.internal.wire;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.netty.buffer.Unpooled;
import io.netty.handler.codec.CorruptedFrameException;
import java.time.Instant;
import java.time.ZonedDateTime;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.kithdb.internal.binding.BindingException;

class ValueRangeTest {
  @Test
  void aNumberHasAtMost64Bits() {
    assertThat(reader("ffffffffffffffffff01").number()).isEqualTo(-1);
    assertThatThrownBy(reader("ffffffffffffffffff02")::number)
        .isInstanceOf(CorruptedFrameException.class);
  }

  @Test
  void anInstantHasLessThanASecondOfNanos() {
    assertThat(reader("01000800ff93ebdc03").named())
        .containsValue(Instant.ofEpochSecond(0, 999_999_999));
    assertThatThrownBy(reader("010008008094ebdc03")::named)
        .isInstanceOf(CorruptedFrameException.class);
  }

  @Test
  void timesArriveAsThemselves() {
    ZonedDateTime time =
        ZonedDateTime.parse("2017-10-29T02:30:00.000000001+01:00[Europe/Stockholm]");
    Map<String, Object> sent =
        Map.of(
            "v",
            List.of(
                time,
                time.toLocalTime(),
                time.toLocalDateTime(),
                time.toOffsetDateTime().toOffsetTime()));
    var bytes = Unpooled.buffer();
    ValueWriter.named(bytes, sent);
    assertThat(new ValueReader(bytes).named()).isEqualTo(sent);
    assertThatThrownBy(reader("01000e0150")::named).isInstanceOf(CorruptedFrameException.class);
  }

  @Test
  void halfASurrogatePairIsRefusedAndAWholeOneArrives() {
    String pair = Character.toString(0x1F600);
    String high = pair.substring(0, 1);
    String low = pair.substring(1);
    for (String half : List.of(high, low, high + "a", high + pair, pair + low)) {
      for (Object value : List.of(half, Map.of(half, 1))) {
        assertThatThrownBy(() -> ValueWriter.named(Unpooled.buffer(), Map.of("v", value)))
            .isInstanceOf(BindingException.class)
            .hasMessageContaining("surrogate");
      }
    }
    var bytes = Unpooled.buffer();
    ValueWriter.named(bytes, Map.of(pair, pair + pair));
    assertThat(new ValueReader(bytes).named()).isEqualTo(Map.of(pair, pair + pair));
  }

  private static ValueReader reader(String hex) {
    return new ValueReader(Unpooled.wrappedBuffer(HexFormat.of().parseHex(hex)));
  }
}
