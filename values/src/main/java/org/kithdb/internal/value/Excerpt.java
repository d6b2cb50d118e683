package org.kithdb.internal.value;

/** Cuts text short for a message. */
public final class Excerpt {
  private Excerpt() {}

  /** The start of a text, on one line, for a message to quote. */
  public static String of(String text, int codePoints) {
    var shown = new StringBuilder();
    text.codePoints()
        .limit(codePoints)
        .forEach(c -> shown.appendCodePoint(Character.isISOControl(c) ? ' ' : c));
    return shown.length() < text.length() ? shown + "..." : shown.toString();
  }
}
