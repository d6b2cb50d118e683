package org.kithdb.internal.index;

import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.kithdb.internal.value.ValueOrder;

/**
 * A stretch of an index's keys: equal values for its leading properties, and perhaps a condition on
 * the next. It is empty if a value equals nothing, as null and NaN do.
 */
public final class IndexRange {
  private static final IndexRange EMPTY = new IndexRange(new byte[0], new byte[0], 0);

  final byte[] from;

  /** The first key that it leaves out. */
  final byte[] to;

  /** How many properties have one value throughout it. */
  final int fixed;

  private IndexRange(byte[] from, byte[] to, int fixed) {
    this.from = from;
    this.to = to;
    this.fixed = fixed;
  }

  /** How many properties have one value throughout it. */
  public int fixed() {
    return fixed;
  }

  /** With no values, it is the whole index. */
  public static IndexRange equal(List<? extends @Nullable Object> leading) {
    return canMatch(leading) ? startingWith(KeyEncoder.of(leading), leading.size()) : EMPTY;
  }

  /** The strings that start with a text. */
  public static IndexRange startingWith(List<? extends @Nullable Object> leading, String text) {
    return canMatch(leading)
        ? startingWith(KeyEncoder.of(leading).startOfString(text), leading.size())
        : EMPTY;
  }

  /** The values that {@code <} puts between two, of which one may be null for no bound. */
  public static IndexRange between(
      List<? extends @Nullable Object> leading,
      @Nullable Object min,
      boolean minIncluded,
      @Nullable Object max,
      boolean maxIncluded) {
    Object bound = min != null ? min : max;
    if (bound == null
        || !ValueOrder.areComparable(bound, max != null ? max : bound)
        || !canMatch(leading)) {
      return EMPTY;
    }
    KeyEncoder low = KeyEncoder.of(leading);
    KeyEncoder high = KeyEncoder.of(leading);
    byte[] from = (min == null ? low.kindOf(bound, false) : low.value(min)).toByteArray();
    byte[] to = (max == null ? high.kindOf(bound, true) : high.value(max)).toByteArray();
    return new IndexRange(
        min == null || minIncluded ? from : after(from),
        max == null || maxIncluded ? after(to) : to,
        leading.size());
  }

  /** Refuses the bounds of a search from Java if no value can lie between them. */
  public static void requireBounds(@Nullable Object min, @Nullable Object max) {
    Object bound = min != null ? min : max;
    if (bound == null || !ValueOrder.areComparable(bound, max != null ? max : bound)) {
      throw new IllegalArgumentException(
          "A range needs a number, date, time or string at one end, and the same kind or null at"
              + " the other, not %s and %s.".formatted(min, max));
    }
  }

  boolean contains(byte[] key) {
    return Arrays.compareUnsigned(from, key) <= 0 && Arrays.compareUnsigned(key, to) < 0;
  }

  /** The least that is above all that starts with a prefix. No key starts with 0xFF. */
  static byte[] after(byte[] prefix) {
    for (int i = prefix.length - 1; i >= 0; i--) {
      if (prefix[i] != (byte) 0xFF) {
        byte[] next = Arrays.copyOf(prefix, i + 1);
        next[i]++;
        return next;
      }
    }
    return new byte[] {(byte) 0xFF};
  }

  private static IndexRange startingWith(KeyEncoder prefix, int fixed) {
    byte[] from = prefix.toByteArray();
    return new IndexRange(from, after(from), fixed);
  }

  private static boolean canMatch(List<? extends @Nullable Object> values) {
    for (int i = 0; i < values.size(); i++) {
      Object value = values.get(i);
      if (value == null || !(value instanceof String || ValueOrder.equal(value, value))) {
        return false;
      }
    }
    return true;
  }
}
