package org.kithdb.internal.loader;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.regex.Pattern;

/** Tells what {@link Double#parseDouble} would lose of a number: its digits, or all of it. */
public final class Doubles {
  private static final Pattern NOT_ZERO = Pattern.compile("[^eE]*[1-9]");

  /** A double keeps any 15 digits. */
  private static final int SAFE_LENGTH = 15;

  private Doubles() {}

  /**
   * Whether the double nearest to a number in range gives back its digits. It does for whatever a
   * program printed from a double, such as 0.10000000000000001.
   */
  public static boolean keepsDigits(String number) {
    if (number.length() <= SAFE_LENGTH) {
      return true;
    }
    double value = Double.parseDouble(number);
    if (value == 0 || !Double.isFinite(value) || Double.toString(value).equals(number)) {
      return true;
    }
    BigDecimal written = new BigDecimal(number).stripTrailingZeros();
    var digits = new MathContext(written.precision(), RoundingMode.HALF_EVEN);
    return written.compareTo(BigDecimal.valueOf(value)) == 0
        || written.compareTo(new BigDecimal(value).round(digits)) == 0;
  }

  /** Whether a number, as Java spells it, is neither too large nor too small for a double. */
  public static boolean isInRange(String number) {
    return isInRange(number, Double.parseDouble(number));
  }

  /**
   * The double nearest to a number, as Java spells it.
   *
   * @throws ArithmeticException if it is out of range
   */
  public static double parse(String number) {
    double value = Double.parseDouble(number);
    if (!isInRange(number, value)) {
      throw new ArithmeticException(number + " is too large or too small for a DOUBLE");
    }
    return value;
  }

  private static boolean isInRange(String number, double value) {
    return (value != 0 && !Double.isInfinite(value)) || !NOT_ZERO.matcher(number).lookingAt();
  }
}
