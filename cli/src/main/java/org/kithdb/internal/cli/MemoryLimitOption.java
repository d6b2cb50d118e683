package org.kithdb.internal.cli;

import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.kithdb.Options;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Option;
import picocli.CommandLine.TypeConversionException;

/** The option that limits a database's memory. */
public final class MemoryLimitOption {
  private static final String UNITS = "KMGT";
  private static final Pattern SIZE =
      Pattern.compile("(\\d{1,15}(?:\\.\\d{1,9})?) ?([" + UNITS + "])(?:I?B)?");

  @Option(
      names = "--memory-limit",
      paramLabel = "SIZE",
      converter = Size.class,
      description = "The most memory for the graph, such as 512M or 2G.")
  private @Nullable Long bytes;

  /** Adds the limit, if one was given. */
  public Options applyTo(Options options) {
    return bytes == null ? options : options.withMemoryLimit(bytes);
  }

  /** The bytes in a size. A bare number is refused, as it might mean bytes or megabytes. */
  public static long size(String text) {
    Matcher size = SIZE.matcher(text.toUpperCase(Locale.ROOT));
    if (!size.matches()) {
      throw new TypeConversionException(
          "'%s' is not a size. Give a number and K, M, G or T, such as 512M.".formatted(text));
    }
    int shift = 10 * (UNITS.indexOf(size.group(2)) + 1);
    return (long) Math.scalb(Double.parseDouble(size.group(1)), shift);
  }

  static final class Size implements ITypeConverter<Long> {
    @Override
    public Long convert(String text) {
      long bytes = size(text);
      try {
        return Options.defaults().withMemoryLimit(bytes).memoryLimit();
      } catch (IllegalArgumentException tooSmall) {
        throw new TypeConversionException(tooSmall.getMessage());
      }
    }
  }
}
