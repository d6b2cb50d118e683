package org.kithdb.internal.cypher.vector;

/**
 * What kernels call, by name, and the JIT compiler inlines. Each takes and gives longs, in the
 * forms of {@link VectorType}.
 *
 * <p>The fields of a date are computed without a {@code LocalDate}, in years that start in March,
 * so that a leap day comes last.
 */
final class Intrinsics {
  private static final long MILLIS_IN_HOUR = 3_600_000;
  private static final long MILLIS_IN_DAY = 24 * MILLIS_IN_HOUR;
  private static final long DAYS_IN_FIVE_MONTHS = 153;
  private static final long DAYS_FROM_MARCH_TO_JANUARY = 306;
  private static final long DAYS_IN_FOUR_YEARS = 1461;

  /** The calendar repeats after an era of 400 years. */
  private static final long DAYS_IN_ERA = 146_097;

  /** Since 1 March of the year 0. */
  private static final long DAYS_BEFORE_1970 = 719_468;

  /** So many eras are added, to make the earliest date positive. */
  private static final long ERAS = 2_500_001;

  private Intrinsics() {}

  static long not(long truth) {
    return truth ^ 1;
  }

  static long xor(long left, long right) {
    return left ^ right;
  }

  static long equal(long left, long right) {
    return Bits.isNotZero(left ^ right) ^ 1;
  }

  static long less(long left, long right) {
    return Bits.isLess(left, right);
  }

  static long atMost(long left, long right) {
    return Bits.isAtMost(left, right);
  }

  static long equalFloats(long left, long right) {
    return real(left) == real(right) ? 1 : 0;
  }

  static long lessFloats(long left, long right) {
    return real(left) < real(right) ? 1 : 0;
  }

  static long atMostFloats(long left, long right) {
    return real(left) <= real(right) ? 1 : 0;
  }

  /** A float with the sign of the exact difference between an integer and a float, or NaN. */
  static long excess(long integer, long bits) {
    double real = real(bits);
    return bits(
        (double) integer != real
            ? integer - real
            : real == 0x1p63 ? -1 : Long.compare(integer, (long) real));
  }

  static long add(long left, long right) {
    return Math.addExact(left, right);
  }

  static long subtract(long left, long right) {
    return Math.subtractExact(left, right);
  }

  static long multiply(long left, long right) {
    return Math.multiplyExact(left, right);
  }

  static long divide(long left, long right) {
    return Math.divideExact(left, right);
  }

  static long modulo(long left, long right) {
    return left % right;
  }

  static long negate(long number) {
    return Math.negateExact(number);
  }

  static long abs(long number) {
    return Math.absExact(number);
  }

  static long addFloats(long left, long right) {
    return bits(real(left) + real(right));
  }

  static long subtractFloats(long left, long right) {
    return bits(real(left) - real(right));
  }

  static long multiplyFloats(long left, long right) {
    return bits(real(left) * real(right));
  }

  static long divideFloats(long left, long right) {
    return bits(real(left) / real(right));
  }

  static long moduloFloats(long left, long right) {
    return bits(real(left) % real(right));
  }

  static long powerFloats(long left, long right) {
    return bits(Math.pow(real(left), real(right)));
  }

  static long negateFloats(long number) {
    return bits(-real(number));
  }

  static long absFloats(long number) {
    return bits(Math.abs(real(number)));
  }

  static long toFloat(long integer) {
    return bits((double) integer);
  }

  static long same(long value) {
    return value;
  }

  static long date(long millis) {
    return Math.floorDiv(millis, MILLIS_IN_DAY);
  }

  static long hour(long millis) {
    return Math.floorMod(millis, MILLIS_IN_DAY) / MILLIS_IN_HOUR;
  }

  static long year(long date) {
    long quarterDays = quarterDaysOfCenturies(date);
    long ofCentury = quarterDays % DAYS_IN_ERA | 3;
    long year = 100 * (quarterDays / DAYS_IN_ERA) + ofCentury / DAYS_IN_FOUR_YEARS - 400 * ERAS;
    return dayFromMarch(date) >= DAYS_FROM_MARCH_TO_JANUARY ? year + 1 : year;
  }

  static long month(long date) {
    return (monthFromMarch(dayFromMarch(date)) + 2) % 12 + 1;
  }

  static long day(long date) {
    long day = dayFromMarch(date);
    return day - (DAYS_IN_FIVE_MONTHS * monthFromMarch(day) + 2) / 5 + 1;
  }

  private static long quarterDaysOfCenturies(long date) {
    return 4 * (date + DAYS_BEFORE_1970 + ERAS * DAYS_IN_ERA) + 3;
  }

  private static long dayFromMarch(long date) {
    return (quarterDaysOfCenturies(date) % DAYS_IN_ERA | 3) % DAYS_IN_FOUR_YEARS / 4;
  }

  private static long monthFromMarch(long dayFromMarch) {
    return (5 * dayFromMarch + 2) / DAYS_IN_FIVE_MONTHS;
  }

  private static double real(long bits) {
    return Double.longBitsToDouble(bits);
  }

  private static long bits(double real) {
    return Double.doubleToRawLongBits(real);
  }
}
