package org.kithdb.internal.loader.bulk;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.charset.Charset;

/**
 * How a file spells its rows.
 *
 * @param syntax what a row looks like
 * @param separator what lies between two cells
 * @param encoding how the text is stored
 * @param skippedLines how many lines at the top are not read at all
 * @param source how the file becomes text
 */
public record Format(
    Syntax syntax, char separator, Charset encoding, int skippedLines, TextSource source) {
  /** What a row looks like. */
  public enum Syntax {
    /** A line of cells, in which a quote is a character like any other. */
    UNQUOTED,
    /** RFC 4180, but a quote may stand inside an unquoted cell, and spaces around a quoted one. */
    CSV,
    /** As {@link #CSV}, with its text as {@link Formulas#guard} writes it. */
    GUARDED_CSV,
    /** As {@link #CSV}, with each row on one line, as {@link CellBreaks#hide} writes it. */
    SHEET,
    /** A line of cells, any of them quoted, with a backslash before a quote or another inside. */
    SPARK,
    /** A line of cells between runs of blanks. It is a comment if the first is a lone # or %. */
    WORDS,
    /** A line that holds a JSON object. */
    JSON_LINES;

    boolean isCsv() {
      return this == CSV || this == GUARDED_CSV || this == SHEET;
    }
  }

  /** The format of a file that is text already. */
  public Format(Syntax syntax, char separator, Charset encoding, int skippedLines) {
    this(syntax, separator, encoding, skippedLines, TextSource.PLAIN);
  }

  /** UTF-8 with no quoting. */
  public static Format unquoted(char separator) {
    return new Format(Syntax.UNQUOTED, separator, UTF_8, 0);
  }

  /** The same, starting below the first {@code lines} of the file. */
  public Format skipping(int lines) {
    return new Format(syntax, separator, encoding, lines, source);
  }
}
