package org.kithdb.internal.loader.importer;

import java.math.BigDecimal;
import java.math.RoundingMode;
import org.agrona.collections.Long2LongHashMap;
import org.jspecify.annotations.Nullable;
import org.kithdb.internal.loader.bulk.Line;

/** Notices where a zero at the end of a fraction tells cells apart, as in 1.1 and 1.10. */
final class TrailingZeros {
  /** How many values {@link #merge} remembers, since few large columns need them all. */
  private static final int MOST_VALUES = 1 << 16;

  private static final long ABSENT = -1;

  /** The number of decimals of each value, by its bits, until there is a verdict. */
  private @Nullable Long2LongHashMap decimals = new Long2LongHashMap(ABSENT);

  private @Nullable String padded;
  private @Nullable String twins;
  private int fewestDecimals = Integer.MAX_VALUE;
  private int mostDecimals;

  void add(CharSequence number) {
    int last = number.length() - 1;
    int mark = last;
    while (mark >= 0 && number.charAt(mark) != '.' && number.charAt(mark) != ',') {
      mark--;
    }
    double value = mark < 0 ? Double.NaN : Numbers.simple(number, number.charAt(mark));
    // 2, 2.0 and 2.00 mean the same, even as versions.
    if (Double.isNaN(value) || value == Math.rint(value)) {
      return;
    }
    if (padded == null && number.charAt(last) == '0') {
      padded = number.toString();
    }
    fewestDecimals = Math.min(fewestDecimals, last - mark);
    mostDecimals = Math.max(mostDecimals, last - mark);
    put(Double.doubleToRawLongBits(value), last - mark);
  }

  /** Adds later cells in bounded memory, which may leave this {@link #isUndecided}. */
  void merge(TrailingZeros later) {
    mergeExactly(later);
    if (decimals != null && decimals.size() > MOST_VALUES) {
      decimals = null;
    }
  }

  /** Whether values were forgotten, among which there may be twins. */
  boolean isUndecided() {
    return twins == null && decimals == null && padded != null && fewestDecimals < mostDecimals;
  }

  /** Adds later cells, and forgets none. */
  void mergeExactly(TrailingZeros later) {
    fewestDecimals = Math.min(fewestDecimals, later.fewestDecimals);
    mostDecimals = Math.max(mostDecimals, later.mostDecimals);
    padded = padded != null ? padded : later.padded;
    twins = twins != null ? twins : later.twins;
    if (later.decimals == null) {
      decimals = null;
    } else if (decimals != null) {
      later.decimals.forEachLong(this::put);
    }
  }

  /** The first cell whose fraction ends with a zero. */
  @Nullable String padded() {
    return padded;
  }

  /** Two cells that differ only in such zeros, as a message shows them. */
  @Nullable String twins() {
    return twins;
  }

  private void put(long bits, long count) {
    Long2LongHashMap known = decimals;
    if (known == null) {
      return;
    }
    long before = known.put(bits, count);
    if (before != ABSENT && before != count && twins == null) {
      twins = spell(bits, before) + " and " + spell(bits, count);
    }
    if (twins != null) {
      decimals = null;
    }
  }

  private static String spell(long bits, long count) {
    var value = BigDecimal.valueOf(Double.longBitsToDouble(bits));
    return Line.quote(value.setScale((int) count, RoundingMode.HALF_EVEN).toPlainString());
  }
}
