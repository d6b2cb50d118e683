package org.kithdb.internal.loader.bulk;

import java.io.IOException;

/**
 * Finds where the last whole row of some bytes ends, stepping over quoted line breaks. The bytes
 * start a row, and are the last of their file if they do not fill their array.
 *
 * <p>A quote opens a cell only at the cell's start, so {@code 5" disk} is plain text. This must
 * agree with {@link CsvSplitter}, which is then never given a quote that it would refuse.
 */
final class RowEnds {
  private static final int NONE = -1;

  private final byte[] bytes;
  private final int length;
  private final Format format;
  private int unclosed = NONE;

  RowEnds(byte[] bytes, int length, Format format) {
    this.bytes = bytes;
    this.length = length;
    this.format = format;
  }

  /** A quoted cell that has no proper end. */
  static final class QuoteException extends IOException {
    private static final long serialVersionUID = 1;

    /** The line of the opening quote, counted from the first line of its row. */
    final int line;

    QuoteException(String cause, int line) {
      super(cause);
      this.line = line;
    }
  }

  /** The end of the last row that is whole and sound, or 0 if that takes more bytes. */
  int last() throws QuoteException {
    int end = 0;
    int outside = 0;
    int open = format.syntax().isCsv() ? nextQuote(0) : NONE;
    for (; open != NONE; open = nextQuote(Math.max(open + 1, outside))) {
      if (!opensCell(open)) {
        continue;
      }
      end = Math.max(end, endOfLastLine(outside, open));
      int close = closingQuote(open);
      if (close == NONE) {
        unclosed = open;
        if (end == 0 && isEndOfFile()) {
          requireClosedQuote();
        }
        return end;
      }
      if (!closesCell(close)) {
        if (end > 0) {
          return end;
        }
        throw new QuoteException(
            "a quote opens a cell on this line, but the next lone quote is followed by more text",
            lineOf(open));
      }
      outside = close + 1;
    }
    return isEndOfFile() ? length : Math.max(end, endOfLastLine(outside, length));
  }

  void requireClosedQuote() throws QuoteException {
    if (unclosed != NONE) {
      throw new QuoteException(
          "a quote opens a cell on this line and is never closed", lineOf(unclosed));
    }
  }

  private boolean isEndOfFile() {
    return length < bytes.length;
  }

  private int nextQuote(int from) {
    for (int i = from; i < length; i++) {
      if (bytes[i] == '"') {
        return i;
      }
    }
    return NONE;
  }

  private int closingQuote(int open) {
    int quote = nextQuote(open + 1);
    while (quote != NONE && quote + 1 < length && bytes[quote + 1] == '"') {
      quote = nextQuote(quote + 2);
    }
    return quote;
  }

  private boolean opensCell(int quote) {
    int i = quote - 1;
    while (i >= 0 && isPadding(bytes[i])) {
      i--;
    }
    return i < 0 || isCellEdge(bytes[i]);
  }

  private boolean closesCell(int quote) {
    int i = quote + 1;
    while (i < length && isPadding(bytes[i])) {
      i++;
    }
    return i == length || isCellEdge(bytes[i]);
  }

  private boolean isPadding(byte b) {
    return b >= 0 && b <= ' ' && !isCellEdge(b);
  }

  private boolean isCellEdge(byte b) {
    return b == format.separator() || b == '\n' || b == '\r';
  }

  private int endOfLastLine(int from, int to) {
    for (int i = to - 1; i >= from; i--) {
      // A carriage return in the last byte may be the first half of a CRLF.
      if (bytes[i] == '\n' || (bytes[i] == '\r' && i < length - 1)) {
        return i + 1;
      }
    }
    return 0;
  }

  private int lineOf(int quote) {
    int line = 0;
    for (int i = 0; i < quote; i++) {
      if (bytes[i] == '\n' || (bytes[i] == '\r' && bytes[i + 1] != '\n')) {
        line++;
      }
    }
    return line;
  }
}
