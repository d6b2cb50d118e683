package org.kithdb.internal.loader.importer;

import java.math.BigDecimal;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.kithdb.internal.loader.Doubles;
import org.kithdb.internal.loader.bulk.Cell;

/** Reads numbers as people write them, with either decimal mark. No whole number is rounded. */
final class Numbers {
  /** Not a plain number. The one long with this value takes the slow way. */
  static final long NONE = Long.MIN_VALUE;

  private static final int MOST_DIGITS = 19;
  private static final int EXACT_DIGITS = 15;
  private static final int LONGEST = 400;
  private static final Pattern WITH_POINT = spelling("\\.", "[,'\u00a0\u202f]");
  private static final Pattern WITH_COMMA = spelling(",", "[.'\u00a0\u202f]");
  private static final Pattern NOT_FINITE = Pattern.compile("NaN|nan|-?(Infinity|Inf|inf)");

  private static final Pattern BARE_EXPONENT = Pattern.compile("\\d+[eE]\\d+");

  private Numbers() {}

  private static Pattern spelling(String mark, String group) {
    return Pattern.compile(
        "[-+\u2212]?(?:(?:[1-9]\\d{0,2}(?:%2$s\\d{3})+|\\d+)(?:%1$s\\d+)?|%1$s\\d+)(?:[eE][-+]?\\d{1,3})?"
            .formatted(mark, group));
  }

  /** A whole number exactly as {@link Long#toString} writes it, or {@link #NONE}. */
  static long plain(CharSequence text) {
    int length = text.length();
    int start = length > 0 && text.charAt(0) == '-' ? 1 : 0;
    if (length == start || length - start > MOST_DIGITS) {
      return NONE;
    }
    long value = 0;
    for (int i = start; i < length; i++) {
      int digit = text.charAt(i) - '0';
      if (digit < 0 || digit > 9) {
        return NONE;
      }
      value = 10 * value + digit;
    }
    // Nineteen digits fit in 64 unsigned bits, so too large a value is negative.
    if (value < 0 || (length > 1 && text.charAt(start) == '0')) {
      return NONE;
    }
    return start == 0 ? value : -value;
  }

  /** A short decimal such as {@code -12.5}, read exactly and with no garbage; otherwise NaN. */
  static double simple(CharSequence text, char mark) {
    int length = text.length();
    int start = length > 0 && text.charAt(0) == '-' ? 1 : 0;
    if (length == start || length - start > EXACT_DIGITS) {
      return Double.NaN;
    }
    long digits = 0;
    long scale = 0;
    for (int i = start; i < length; i++) {
      char c = text.charAt(i);
      if (c >= '0' && c <= '9') {
        digits = 10 * digits + (c - '0');
        scale *= 10;
      } else if (c == mark && scale == 0 && i < length - 1) {
        scale = 1;
      } else {
        return Double.NaN;
      }
    }
    double value = digits / (double) Math.max(scale, 1);
    return start == 0 ? value : -value;
  }

  static boolean hasLeadingZero(CharSequence number) {
    int start = number.charAt(0) == '-' || number.charAt(0) == '+' ? 1 : 0;
    return number.length() > start + 1
        && number.charAt(start) == '0'
        && Character.isDigit(number.charAt(start + 1));
  }

  /** Whether this is a part number such as {@code 2E3} as likely as it is 2000. */
  static boolean hasBareExponent(CharSequence text) {
    return BARE_EXPONENT.matcher(text).matches();
  }

  /** Whether a cell that is not empty is a code such as {@code 007} or {@code 2E3}. */
  static boolean isCode(Cell cell) {
    return plain(cell) == NONE
        && cell.form() != Cell.Form.JSON_VALUE
        && (hasLeadingZero(narrow(cell)) || hasBareExponent(cell));
  }

  /** Whether this has a leading zero, or more digits than a double keeps. */
  static boolean losesDigitsAsDouble(CharSequence text, boolean decimalComma) {
    if (hasLeadingZero(narrow(text))) {
      return true;
    }
    if (text.length() <= EXACT_DIGITS) {
      return false;
    }
    long whole = plain(text);
    if (whole != NONE) {
      return (long) (double) whole != whole;
    }
    String normal = normalize(text, decimalComma);
    return normal != null && !Doubles.keepsDigits(normal);
  }

  /** The text with ASCII in place of the full-width digits and marks of East Asian keyboards. */
  static CharSequence narrow(CharSequence text) {
    if (text.isEmpty() || !(isWide(text.charAt(0)) || isWide(text.charAt(text.length() - 1)))) {
      return text;
    }
    var narrow = new StringBuilder(text.length());
    text.chars().forEach(c -> narrow.append((char) (isWide(c) ? c - '\uff01' + '!' : c)));
    return narrow;
  }

  /**
   * Whether this ends as accounts end a negative number, and as {@code (212)} or {@code 65-} do.
   */
  static boolean hasLateSign(CharSequence text) {
    return isBracketed(text) || (text.length() > 1 && text.charAt(text.length() - 1) == '-');
  }

  /** Accounts write -3.25 as {@code (3.25)} or {@code 3.25-}. */
  private static CharSequence withLeadingSign(CharSequence text) {
    if (isBracketed(text)) {
      return "-" + narrow(text.subSequence(1, text.length() - 1));
    }
    return hasLateSign(text) ? "-" + text.subSequence(0, text.length() - 1) : text;
  }

  private static boolean isBracketed(CharSequence text) {
    return text.length() > 2 && text.charAt(0) == '(' && text.charAt(text.length() - 1) == ')';
  }

  private static boolean isWide(int c) {
    return c >= '\uff01' && c <= '\uff5e';
  }

  static boolean isNotFinite(CharSequence text) {
    return NOT_FINITE.matcher(text).matches();
  }

  /** A number as Java spells it, or null if this is no number with that decimal mark. */
  static @Nullable String normalize(CharSequence written, boolean decimalComma) {
    CharSequence text = withLeadingSign(narrow(written));
    if (text.length() > LONGEST
        || !(decimalComma ? WITH_COMMA : WITH_POINT).matcher(text).matches()) {
      return null;
    }
    var normal = new StringBuilder(text.length());
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      switch (c) {
        case '\u2212' -> normal.append('-');
        case ',', '.' -> normal.append((c == ',') == decimalComma ? "." : "");
        case '\'', '\u00a0', '\u202f' -> {}
        default -> normal.append(c);
      }
    }
    return normal.toString();
  }

  /** A whole number, which may be written {@code 12.0}. Throws if it is none. */
  static long whole(CharSequence text, boolean decimalComma) {
    long plain = plain(text);
    if (plain != NONE) {
      return plain;
    }
    var number = new BigDecimal(require(text, decimalComma));
    // A spreadsheet shows a long id as 1.23457E+18, and its last digits are gone.
    if (number.scale() < 0 && number.precision() - number.scale() > 11) {
      throw new NumberFormatException();
    }
    return number.longValueExact();
  }

  /** Any number. Throws if it is none, or out of range. */
  static double decimal(CharSequence text, boolean decimalComma) {
    double value = simple(text, decimalComma ? ',' : '.');
    if (!Double.isNaN(value)) {
      return value;
    }
    if (isNotFinite(text)) {
      return switch (text.charAt(0)) {
        case 'N', 'n' -> Double.NaN;
        case '-' -> Double.NEGATIVE_INFINITY;
        default -> Double.POSITIVE_INFINITY;
      };
    }
    return Doubles.parse(require(text, decimalComma));
  }

  private static String require(CharSequence text, boolean decimalComma) {
    String normal = normalize(text, decimalComma);
    if (normal == null) {
      throw new NumberFormatException();
    }
    return normal;
  }
}
