package org.kithdb.internal.value;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.kithdb.query.Point;

class ValueKindTest {
  private static Object example(ValueKind kind) {
    return switch (kind) {
      case BOOLEAN -> true;
      case INT -> 7;
      case LONG -> 8L;
      case DOUBLE -> 1.5;
      case STRING -> "text";
      case LIST -> List.of(1L, "a");
      case DATE -> kind.parse("2024-02-29");
      case INSTANT -> kind.parse("2024-02-29T09:30:00.123456789Z");
      case LOCAL_TIME -> kind.parse("09:30:00.000000001");
      case TIME -> kind.parse("09:30+01:00");
      case LOCAL_DATETIME -> kind.parse("2024-02-29T09:30");
      case ZONED_DATETIME -> kind.parse("2024-02-29T09:30+01:00[Europe/Paris]");
      case DURATION -> kind.parse("P1Y2M-3DT4.5S");
      case POINT -> Point.wgs84(10.75, 59.91, 3);
      case BYTES -> new byte[] {1, -2};
      case VECTOR -> new float[] {0.1f, 2};
    };
  }

  /** The one step of adding a kind that the compiler cannot check is {@link ValueKind#of}. */
  @Test
  void everyKindIsRecognizedStoredAndEqualOnlyToItself() {
    for (ValueKind kind : ValueKind.values()) {
      Object value = example(kind);
      Object stored = ValueCodec.decode(ValueCodec.encode(value));
      assertThat(ValueKind.of(value)).isEqualTo(kind);
      assertThat(stored).isInstanceOf(kind.javaClass).isEqualTo(value);
      assertThat(Stream.of(ValueKind.values()).filter(it -> ValueOrder.equal(example(it), stored)))
          .containsExactly(kind);
    }
  }

  @Test
  void kindsSortAsOrderByHasThem() {
    List<Object> sorted =
        Stream.of(
                ValueKind.POINT,
                ValueKind.ZONED_DATETIME,
                ValueKind.LOCAL_DATETIME,
                ValueKind.DATE,
                ValueKind.TIME,
                ValueKind.LOCAL_TIME,
                ValueKind.DURATION,
                ValueKind.STRING,
                ValueKind.BOOLEAN,
                ValueKind.DOUBLE,
                ValueKind.LONG)
            .map(ValueKindTest::example)
            .toList();
    assertThat(sorted.reversed().stream().sorted(SortOrder::compare))
        .containsExactlyElementsOf(sorted);
    assertThat(SortOrder.compare(Double.NaN, Double.POSITIVE_INFINITY)).isPositive();
    assertThat(SortOrder.compare(Double.NaN, Double.NaN)).isZero();
  }
}
