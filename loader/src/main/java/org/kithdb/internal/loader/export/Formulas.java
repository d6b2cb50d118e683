package org.kithdb.internal.loader.export;

import java.util.regex.Pattern;

/** Keeps a spreadsheet from running text. */
public final class Formulas {
  private static final Pattern FORMULA = Pattern.compile("\\s*+[=+\\-@]");

  private Formulas() {}

  /** The text, after an apostrophe if a spreadsheet would take it for a formula. */
  public static String inert(String text) {
    return FORMULA.matcher(text).lookingAt() ? "'" + text : text;
  }
}
