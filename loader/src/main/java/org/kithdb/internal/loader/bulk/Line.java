package org.kithdb.internal.loader.bulk;

import java.nio.file.Path;
import org.kithdb.error.KithException;

/**
 * A line of an input file, and the errors that point at it.
 *
 * @param file the file
 * @param number the line, counted from 1
 */
public record Line(Path file, long number) {
  private static final int LONGEST_QUOTE = 200;

  /** A fault in this line. Neither part ends with a full stop. */
  public KithException error(String cause, String remedy) {
    return new KithException("%s: %s. %s.".formatted(this, cause, remedy));
  }

  /** A fault in a column, counted from 0, of this line. */
  public KithException error(int column, String header, String cause, String remedy) {
    return error("%s (column %s, %s)".formatted(cause, column + 1, quote(header)), remedy);
  }

  /** A file's text as a message shows it: short, and with nothing that steers a terminal. */
  public static String quote(String text) {
    String shown = text.length() > LONGEST_QUOTE ? text.substring(0, LONGEST_QUOTE) + "..." : text;
    return '"' + shown.replaceAll("[\\p{Cc}\\p{Cf}]", "?") + '"';
  }

  @Override
  public String toString() {
    return file + ":" + number;
  }
}
