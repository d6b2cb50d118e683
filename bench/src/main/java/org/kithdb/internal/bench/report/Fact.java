package org.kithdb.internal.bench.report;

import java.util.Locale;

/** A named value, ready to read. Both parts are shown as plain text. */
public record Fact(String name, String value) {
  /** Formats the value the same way in every locale. */
  @SuppressWarnings("AnnotateFormatMethod") // The annotation is not among the dependencies.
  public static Fact of(String name, String format, Object... arguments) {
    return new Fact(name, String.format(Locale.ROOT, format, arguments));
  }
}
