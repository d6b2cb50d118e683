package org.kithdb.internal.cypher.spill;

import java.time.LocalDate;
import java.time.ZonedDateTime;
import org.jspecify.annotations.Nullable;
import org.kithdb.internal.cypher.graph.NodeRef;

/**
 * The ways to normalise a sort key to a signed long. Of two values that fit the same way, the one
 * with the smaller prefix comes first. Text has a prefix at every offset.
 */
enum KeyPrefix {
  INTEGER,
  FLOAT,
  /** Integers among floats, which rounding may make equal. */
  NUMBER,
  BOOLEAN,
  NODE,
  DATE,
  /** To the millisecond, and without the zone. */
  DATETIME,
  /** Eight characters below U+00FF. */
  NARROW_TEXT,
  /** Any three characters. */
  WIDE_TEXT;

  private static final int NARROW_CHARS = 8;
  private static final int WIDE_CHARS = 3;
  private static final int WIDE_BITS = 17;
  private static final int LAST_NARROW = 0xFE;
  private static final int YEARS_IN_MILLIS = 200_000_000;

  /** The first way to try for values like this one, if there is any. */
  static @Nullable KeyPrefix suiting(@Nullable Object value) {
    return switch (value) {
      case Long _ -> INTEGER;
      case String _ -> NARROW_TEXT;
      case Double _ -> FLOAT;
      case ZonedDateTime _ -> DATETIME;
      case LocalDate _ -> DATE;
      case Boolean _ -> BOOLEAN;
      case NodeRef _ -> NODE;
      case null, default -> null;
    };
  }

  /** The way to try when a value does not fit this one. */
  @Nullable KeyPrefix wider() {
    return switch (this) {
      case INTEGER, FLOAT -> NUMBER;
      case NARROW_TEXT -> WIDE_TEXT;
      case NUMBER, BOOLEAN, NODE, DATE, DATETIME, WIDE_TEXT -> null;
    };
  }

  boolean fits(@Nullable Object value, int offset) {
    return switch (this) {
      case INTEGER -> value instanceof Long;
      case FLOAT -> value instanceof Double;
      case NUMBER -> value instanceof Long || value instanceof Double;
      case BOOLEAN -> value instanceof Boolean;
      case NODE -> value instanceof NodeRef;
      case DATE -> value instanceof LocalDate;
      case DATETIME ->
          value instanceof ZonedDateTime time && Math.abs(time.getYear()) < YEARS_IN_MILLIS;
      case NARROW_TEXT -> value instanceof String text && isNarrow(text, offset);
      case WIDE_TEXT -> value instanceof String;
    };
  }

  long of(Object value, int offset) {
    return switch (this) {
      case INTEGER -> (Long) value;
      case FLOAT, NUMBER -> ofFloat(((Number) value).doubleValue());
      case BOOLEAN -> (Boolean) value ? 1 : 0;
      case NODE -> ((NodeRef) value).id();
      case DATE -> ((LocalDate) value).toEpochDay();
      case DATETIME -> ofTime((ZonedDateTime) value);
      case NARROW_TEXT -> ofText((String) value, offset, NARROW_CHARS, Byte.SIZE);
      case WIDE_TEXT -> ofText((String) value, offset, WIDE_CHARS, WIDE_BITS);
    };
  }

  /** Whether all values that have this one's prefix are equal to it. */
  boolean settles(Object value, int offset) {
    return switch (this) {
      case INTEGER, FLOAT, BOOLEAN, NODE, DATE -> true;
      case NUMBER, DATETIME -> false;
      case NARROW_TEXT, WIDE_TEXT -> ((String) value).length() < offset + chars();
    };
  }

  /** How many characters a prefix covers, or 0 if it is not of text. */
  int chars() {
    return this == NARROW_TEXT ? NARROW_CHARS : this == WIDE_TEXT ? WIDE_CHARS : 0;
  }

  /** The two zeros are one, and NaN is last. */
  private static long ofFloat(double number) {
    long bits = Double.doubleToLongBits(number + 0.0);
    return bits < 0 ? bits ^ Long.MAX_VALUE : bits;
  }

  private static long ofTime(ZonedDateTime time) {
    return time.toEpochSecond() * 1000 + time.getNano() / 1_000_000;
  }

  private static boolean isNarrow(String text, int offset) {
    for (int i = offset; i < Math.min(text.length(), offset + NARROW_CHARS); i++) {
      if (text.charAt(i) > LAST_NARROW) {
        return false;
      }
    }
    return true;
  }

  /** Zero stands for the end of the text. */
  private static long ofText(String text, int offset, int chars, int bits) {
    long prefix = 0;
    for (int i = offset; i < offset + chars; i++) {
      prefix = prefix << bits | (i < text.length() ? 1 + rank(text.charAt(i)) : 0);
    }
    return prefix ^ Long.MIN_VALUE;
  }

  /** Text sorts by code point, so surrogates come after all other characters. */
  private static int rank(char unit) {
    return Character.isSurrogate(unit) ? unit - Character.MIN_SURROGATE + (1 << 16) : unit;
  }
}
