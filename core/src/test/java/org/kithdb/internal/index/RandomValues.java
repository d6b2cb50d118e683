package org.kithdb.internal.index;

import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.kithdb.internal.value.SortOrder;
import org.kithdb.internal.value.ValueKind;
import org.kithdb.internal.value.Values;
import org.kithdb.query.CalendarDuration;
import org.kithdb.query.Point;

/** Values of every kind, near each other and near the edges of their encodings. */
final class RandomValues {
  private static final List<ValueKind> KINDS = List.of(ValueKind.values());
  private static final long[] WHOLE = {0, 1, 255, 256, 65_536, 1L << 53, 1L << 62, Long.MAX_VALUE};
  private static final double[] REAL = {
    0,
    Double.MIN_VALUE,
    0.5,
    1,
    255.5,
    256,
    0x1p53,
    0x1p62,
    0x1p63,
    1e300,
    Double.POSITIVE_INFINITY,
    Double.NaN
  };
  private static final String[] LETTERS = {
    "", "\0", "a", "~", "\u007f", "é", "\u7dff", "\u7e00", "\uffff", "😀"
  };
  private static final String[] ZONES = {
    "Z", "+01:00", "-03:00", "Europe/Oslo", "Europe/Paris", "UTC"
  };

  private RandomValues() {}

  static Object any(Random random) {
    int small = random.nextInt(5) - 2;
    int sign = random.nextBoolean() ? 1 : -1;
    Instant instant = Instant.ofEpochSecond(small * 3600L, random.nextInt(3));
    ZonedDateTime zoned = instant.atZone(ZoneId.of(ZONES[random.nextInt(ZONES.length)]));
    return switch (KINDS.get(random.nextInt(KINDS.size()))) {
      case BOOLEAN -> sign > 0;
      case INT -> small;
      case LONG -> sign * WHOLE[random.nextInt(WHOLE.length)] + small;
      case DOUBLE -> sign * REAL[random.nextInt(REAL.length)];
      case STRING -> text(random);
      case LIST -> Stream.generate(() -> any(random)).limit(random.nextInt(3)).toList();
      case DATE -> LocalDate.ofEpochDay(small * 200L);
      case INSTANT -> instant;
      case ZONED_DATETIME -> zoned;
      case LOCAL_TIME -> zoned.toLocalTime();
      case TIME -> zoned.toOffsetDateTime().toOffsetTime();
      case LOCAL_DATETIME -> zoned.toLocalDateTime();
      case DURATION ->
          new CalendarDuration(
              small == 2 ? sign * Long.MAX_VALUE : small,
              random.nextInt(2) * 30L,
              sign * 2_629_746L * random.nextInt(2),
              random.nextInt(2));
      case POINT ->
          new Point(
              sign > 0 ? Point.Crs.CARTESIAN : Point.Crs.WGS_84,
              small / 2.0,
              random.nextInt(2),
              null);
      case BYTES -> new byte[] {(byte) small};
      case VECTOR -> new float[] {small / 2f};
    };
  }

  /** Half of them are about as long as an entry can hold, and start alike. */
  static String text(Random random) {
    return "x".repeat(random.nextBoolean() ? 0 : IndexEntry.CUT - 4 + random.nextInt(7))
        + LETTERS[random.nextInt(LETTERS.length)]
        + LETTERS[random.nextInt(3)];
  }

  /** As ORDER BY has it: lists first, and null last. */
  static int compare(@Nullable Object left, @Nullable Object right) {
    if (left == null || right == null) {
      return Boolean.compare(left == null, right == null);
    }
    List<?> first = Values.asList(left);
    List<?> second = Values.asList(right);
    if (first == null || second == null) {
      return first != null
          ? -1
          : second != null ? 1 : SortOrder.compare(widened(left), widened(right));
    }
    for (int i = 0; i < Math.min(first.size(), second.size()); i++) {
      int sign = compare(first.get(i), second.get(i));
      if (sign != 0) {
        return sign;
      }
    }
    return first.size() - second.size();
  }

  private static Object widened(Object value) {
    return value instanceof Integer number ? (Object) number.longValue() : value;
  }
}
