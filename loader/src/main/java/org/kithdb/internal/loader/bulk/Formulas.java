package org.kithdb.internal.loader.bulk;

import java.util.regex.Pattern;

/** Keeps a spreadsheet from running text. */
public final class Formulas {
  private static final Pattern FORMULA = Pattern.compile("\\s*+[=+\\-@]");

  /** Apostrophes are passed over, so that text which looks guarded is guarded again. */
  private static final Pattern GUARDABLE = Pattern.compile("'*+\\s*+[=+\\-@]");

  /** A signed number or a phone number can name no cell and no function. */
  private static final Pattern FIGURES =
      Pattern.compile("'*+\\s*+[+\\-][\\d ().,\\-]*+(?:(?<=\\d)[eE][+\\-]?\\d++)?");

  private Formulas() {}

  /** As {@link #inert}, but it spares numbers and phone numbers, and can be undone. */
  public static String guard(String text) {
    return needsGuard(text) ? "'" + text : text;
  }

  /** Whether {@link #guard} put the first character of this text there. */
  public static boolean isGuarded(CharSequence text) {
    return !text.isEmpty() && text.charAt(0) == '\'' && needsGuard(text);
  }

  private static boolean needsGuard(CharSequence text) {
    return GUARDABLE.matcher(text).lookingAt() && !FIGURES.matcher(text).matches();
  }

  /** The text, after an apostrophe if a spreadsheet would take it for a formula. */
  public static String inert(String text) {
    return FORMULA.matcher(text).lookingAt() ? "'" + text : text;
  }
}
