package org.kithdb.internal.cypher.value;

import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetTime;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.jspecify.annotations.Nullable;
import org.kithdb.query.CalendarDuration;

/** Values from a small pool, so that equal ones and near misses are common. */
public final class RandomValues {
  public static final List<Number> NUMBERS =
      List.of(
          0L,
          0.0,
          -0.0,
          1L,
          1.0,
          1.5,
          -1L,
          -1.5,
          1L << 53,
          (1L << 53) + 1,
          0x1p53,
          Long.MAX_VALUE,
          Long.MAX_VALUE - 1,
          0x1p63,
          Long.MIN_VALUE,
          Long.MIN_VALUE + 1,
          -0x1p63,
          Double.NaN,
          Double.POSITIVE_INFINITY,
          Double.NEGATIVE_INFINITY);

  private static final List<Object> OTHERS =
      List.of(
          true,
          false,
          "",
          "a",
          "ab",
          Character.toString(0xFFFD),
          Character.toString(0x1F600),
          LocalDate.of(2020, 1, 1),
          LocalDate.of(2020, 1, 2),
          LocalTime.NOON,
          LocalDateTime.of(2020, 1, 1, 0, 0),
          OffsetTime.parse("12:00Z"),
          OffsetTime.parse("13:00+01:00"),
          ZonedDateTime.parse("2020-01-01T12:00Z"),
          ZonedDateTime.parse("2020-01-01T12:30Z"),
          ZonedDateTime.parse("2020-01-01T13:00+01:00"),
          ZonedDateTime.parse("2020-01-01T13:00+01:00[Europe/Paris]"),
          new CalendarDuration(0, 1, 0, 0),
          new CalendarDuration(0, 0, 86_400, 0),
          Range.of(0, 1, 1),
          Range.of(1, -1, -1),
          Range.of(1, 0, 1),
          List.of(0L, 1.0));

  private final Random random;

  public RandomValues(long seed) {
    random = new Random(seed);
  }

  public List<@Nullable Object> list(int size) {
    return list(size, 2);
  }

  private List<@Nullable Object> list(int size, int depth) {
    List<@Nullable Object> list = new ArrayList<>();
    while (list.size() < size) {
      list.add(value(depth));
    }
    return list;
  }

  private @Nullable Object value(int depth) {
    return switch (random.nextInt(depth == 0 ? 11 : 16)) {
      case 0 -> null;
      case 1, 2, 3 -> NUMBERS.get(random.nextInt(NUMBERS.size()));
      case 4, 5, 6 -> NUMBERS.get(random.nextInt(5));
      case 7, 8, 9, 10 -> OTHERS.get(random.nextInt(OTHERS.size()));
      case 11, 12, 13 -> list(random.nextInt(3), depth - 1);
      default -> {
        Map<String, @Nullable Object> map = new LinkedHashMap<>();
        list(random.nextInt(3), depth - 1)
            .forEach(it -> map.put(random.nextBoolean() ? "a" : "b", it));
        yield map;
      }
    };
  }
}
