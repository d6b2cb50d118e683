package org.kithdb.loader.bulk;

import java.nio.file.Path;
import org.kithdb.error.KithException;

/** A line of an input file, counted from 1, and the errors that point at it. */
record Line(Path file, long number) {
  private static final int LONGEST_QUOTE = 200;

  KithException error(String cause, String remedy) {
    return new KithException("%s:%s: %s. %s.".formatted(file, number, cause, remedy));
  }

  KithException error(int column, String header, String cause, String remedy) {
    return error("%s (column %s, %s)".formatted(cause, column + 1, quote(header)), remedy);
  }

  /** A file's text as a message shows it: short, and with nothing that steers a terminal. */
  static String quote(String text) {
    String shown = text.length() > LONGEST_QUOTE ? text.substring(0, LONGEST_QUOTE) + "..." : text;
    return '"' + shown.replaceAll("[\\p{Cc}\\p{Cf}]", "?") + '"';
  }
}
