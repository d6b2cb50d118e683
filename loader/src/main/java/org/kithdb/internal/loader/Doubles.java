package org.kithdb.internal.loader;

import java.util.regex.Pattern;

/** Refuses the numbers that {@link Double#parseDouble} rounds to zero or to infinity. */
public final class Doubles {
  private static final Pattern NOT_ZERO = Pattern.compile("[^eE]*[1-9]");

  private Doubles() {}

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
