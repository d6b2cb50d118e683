package org.kithdb.internal.cli.output;

import java.time.Duration;
import java.util.Locale;

/** Numbers for people to read, spelled the same in every locale. */
public final class Quantities {
  private Quantities() {}

  /** {@code 1,234,567}. */
  public static String count(long count) {
    return String.format(Locale.ROOT, "%,d", count);
  }

  /** {@code 1 edge}, {@code 1,234 edges}. */
  public static String count(long count, String thing) {
    return count(count) + " " + thing + (count == 1 ? "" : "s");
  }

  /** {@code 1,234.5}. */
  public static String decimal(double value) {
    return String.format(Locale.ROOT, "%,.1f", value);
  }

  /** {@code 1,234.56}. */
  public static String hundredths(double value) {
    return String.format(Locale.ROOT, "%,.2f", value);
  }

  /** {@code 99.95%}, rounded down so that a miss never shows as all. */
  public static String percent(double share) {
    return String.format(Locale.ROOT, "%.2f%%", Math.floor(share * 10_000) / 100);
  }

  /** {@code 12.3 MiB}. */
  public static String bytes(long bytes) {
    return decimal(bytes / (double) (1 << 20)) + " MiB";
  }

  /** {@code 1.5 s}. */
  public static String seconds(Duration duration) {
    return decimal(duration.toMillis() / 1000.0) + " s";
  }
}
