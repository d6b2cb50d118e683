package org.kithdb.internal.value;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.kithdb.internal.store.KeyTable;

/**
 * How lookups compare values. Numbers compare exactly across their classes, so 1 equals 1.0, and
 * NaN equals nothing. Values of different kinds are neither equal nor ordered.
 */
public final class ValueOrder {
  /** The values that can be compared with each other. */
  public enum Kind {
    NUMBER(0),
    DATE(1),
    DATETIME(2),
    BOOLEAN(3),
    STRING(4),
    LIST(5),
    /** Null, NaN, and whatever cannot be stored. */
    NONE(6);

    /** What indexes store. */
    public final int code;

    Kind(int code) {
      this.code = code;
    }

    /** Whether {@link #key} keeps the values' order, and is not a hash code. */
    public boolean hasOrderedKeys() {
      return code <= BOOLEAN.code;
    }
  }

  private ValueOrder() {}

  public static Kind kind(@Nullable Object value) {
    return switch (value) {
      case Integer _, Long _ -> Kind.NUMBER;
      case Double number -> number.isNaN() ? Kind.NONE : Kind.NUMBER;
      case LocalDate _ -> Kind.DATE;
      case Instant _ -> Kind.DATETIME;
      case Boolean _ -> Kind.BOOLEAN;
      case String _ -> Kind.STRING;
      case List<?> _ -> Kind.LIST;
      case null, default -> Kind.NONE;
    };
  }

  public static boolean equal(@Nullable Object left, @Nullable Object right) {
    if (left instanceof List<?> first && right instanceof List<?> second) {
      var others = second.iterator();
      return first.size() == second.size()
          && first.stream().allMatch(member -> equal(member, others.next()));
    }
    if (left == null || right == null) {
      return left == null && right == null;
    }
    return kind(left) == kind(right) && kind(left) != Kind.NONE && compare(left, right) == 0;
  }

  /** Compares two values of one kind, other than lists. Times count to the millisecond. */
  public static int compare(Object left, Object right) {
    return switch (left) {
      case Double first when right instanceof Double second ->
          Double.compare(first + 0.0, second + 0.0);
      case Double first -> -compareExactly(((Number) right).longValue(), first);
      case Number first when right instanceof Double second ->
          compareExactly(first.longValue(), second);
      case Number first -> Long.compare(first.longValue(), ((Number) right).longValue());
      case String first -> first.compareTo((String) right);
      default -> Long.compare(key(left), key(right));
    };
  }

  private static int compareExactly(long whole, double real) {
    int rounded = Double.compare((double) whole, real + 0.0);
    if (rounded != 0) {
      return rounded;
    }
    return real == 0x1p63 ? -1 : Long.compare(whole, (long) real);
  }

  /** A number that equal values share. Unequal ones may share it too. Indexes store it. */
  public static long key(@Nullable Object value) {
    return switch (value) {
      case Number number -> {
        // Adding zero turns a negative zero into a positive one.
        long bits = Double.doubleToLongBits(number.doubleValue() + 0.0);
        yield bits ^ ((bits >> 63) & Long.MAX_VALUE);
      }
      case LocalDate date -> date.toEpochDay();
      case Instant time ->
          Math.clamp(time.getEpochSecond(), Long.MIN_VALUE / 1000, Long.MAX_VALUE / 1000 - 1) * 1000
              + time.getNano() / 1_000_000;
      case Boolean flag -> flag ? 1 : 0;
      case String text -> KeyTable.hash(text.getBytes(UTF_8));
      case List<?> list -> list.stream().mapToLong(ValueOrder::key).reduce(1, ValueOrder::combine);
      case null, default -> 0;
    };
  }

  private static long combine(long hash, long key) {
    return Long.rotateLeft((hash ^ key) * 0x9E3779B97F4A7C15L, 29);
  }
}
