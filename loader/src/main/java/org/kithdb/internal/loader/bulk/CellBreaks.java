package org.kithdb.internal.loader.bulk;

/**
 * Line breaks inside the cells of a {@link Format.Syntax#SHEET}. Each is spelled as one of the two
 * characters that XML forbids, so that a line's number is its row's.
 */
public final class CellBreaks {
  private static final char LINE_FEED = '\ufffe';
  private static final char RETURN = '\uffff';

  private CellBreaks() {}

  /** Puts a cell on one line. */
  public static String hide(String cell) {
    return cell.replace('\n', LINE_FEED).replace('\r', RETURN);
  }

  static String restore(String text) {
    return text.replace(LINE_FEED, '\n').replace(RETURN, '\r');
  }
}
