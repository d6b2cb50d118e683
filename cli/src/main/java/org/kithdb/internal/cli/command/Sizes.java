package org.kithdb.internal.cli.command;

import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import picocli.CommandLine.TypeConversionException;

/** Reads an amount of memory, such as {@code 512M}. */
public final class Sizes {
  private static final String UNITS = "KMGT";
  private static final Pattern SIZE =
      Pattern.compile("(\\d{1,15}(?:\\.\\d{1,9})?) ?([" + UNITS + "])(?:I?B)?");

  private Sizes() {}

  /** The bytes in a size. A bare number is refused, as it might mean bytes or megabytes. */
  public static long bytes(String text) {
    Matcher size = SIZE.matcher(text.toUpperCase(Locale.ROOT));
    if (!size.matches()) {
      throw new TypeConversionException(
          "'%s' is not a size. Give a number and K, M, G or T, such as 512M.".formatted(text));
    }
    int shift = 10 * (UNITS.indexOf(size.group(2)) + 1);
    return (long) Math.scalb(Double.parseDouble(size.group(1)), shift);
  }
}
