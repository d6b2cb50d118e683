package org.kithdb.internal.loader.importer;

import java.math.BigInteger;
import java.util.EnumSet;
import java.util.Locale;
import java.util.Set;
import org.kithdb.internal.loader.Doubles;
import org.kithdb.internal.loader.bulk.Cell;
import org.kithdb.internal.loader.schema.JsonValues;

/** What one cell looks like. A column's type follows from the set of its cells' shapes. */
enum CellShape {
  /** {@code -12}. */
  WHOLE,
  /** A whole number that a double cannot be trusted with. */
  LARGE_WHOLE,
  /** {@code 1e-3}, or a number whose decimal mark was given. */
  DECIMAL,
  /** {@code 2E3}, which may as well be a code. */
  BARE_EXPONENT,
  /** {@code NaN}. */
  NOT_FINITE,
  /** {@code 12.5}. */
  POINT,
  /** {@code 12,5}. */
  COMMA,
  /** {@code 1.234}. */
  POINT_OR_THOUSANDS,
  /** {@code 1,234}. */
  COMMA_OR_THOUSANDS,
  /** {@code 1,234,567}. */
  COMMA_THOUSANDS,
  /** {@code 1.234.567}, which may as well be an address. */
  POINT_THOUSANDS,
  /** A date in a spelling, or a file, that leaves no doubt. */
  DATE,
  /** {@code 31/01/2024}. */
  DAY_FIRST,
  /** {@code 01/31/2024}. */
  MONTH_FIRST,
  /** {@code 01/02/2024}. */
  EITHER_FIRST,
  BOOLEAN,
  /** A JSON array. */
  LIST,
  /** Digits that a number would not keep: {@code 007}, {@code +4420}, or too many. */
  CODE,
  /** {@code 1e400} or {@code 1e-400}, which no double holds. */
  OUT_OF_RANGE,
  TEXT;

  static final Set<CellShape> NUMBERS = EnumSet.range(WHOLE, POINT_THOUSANDS);
  static final Set<CellShape> DATES = EnumSet.range(DATE, EITHER_FIRST);

  private static final long LARGEST_EXACT_DOUBLE = 1L << 53;
  private static final Set<String> MISSING = Set.of("null", "\\n", "na", "n/a", "#n/a", "none");

  /** The shape of a cell that is not empty. */
  static CellShape of(Cell cell, InputPart part) {
    char first = cell.charAt(0);
    if (cell.form() == Cell.Form.JSON_VALUE && first == '[') {
      return isList(cell.text()) ? LIST : TEXT;
    }
    CellShape shape = cell.form() == Cell.Form.JSON_STRING ? TEXT : ofScalar(cell, first, part);
    return shape == TEXT ? ofDate(cell, part) : shape;
  }

  /** Whether a cell holds a word that, among numbers, dates or booleans, means no value. */
  static boolean isMissing(Cell cell) {
    return cell.length() >= 2
        && cell.length() <= 4
        && "nN#\\".indexOf(cell.charAt(0)) >= 0
        && cell.form() != Cell.Form.JSON_STRING
        && MISSING.contains(cell.toString().toLowerCase(Locale.ROOT));
  }

  static boolean isTrue(CharSequence text) {
    return text.length() == 4 && text.toString().equalsIgnoreCase("true");
  }

  static boolean isFalse(CharSequence text) {
    return text.length() == 5 && text.toString().equalsIgnoreCase("false");
  }

  private static CellShape ofScalar(Cell cell, char first, InputPart part) {
    long plain = Numbers.plain(cell);
    if (plain != Numbers.NONE) {
      return ofWhole(plain);
    }
    if ("NnIi-".indexOf(first) >= 0 && Numbers.isNotFinite(cell)) {
      return NOT_FINITE;
    }
    if (Character.isDigit(first) || "-+.,(\u2212\uff0d".indexOf(first) >= 0) {
      return Times.startsWithIsoDate(cell) ? TEXT : ofNumber(cell, part);
    }
    return "TtFf".indexOf(first) >= 0 && (isTrue(cell) || isFalse(cell)) ? BOOLEAN : TEXT;
  }

  private static CellShape ofWhole(long value) {
    return value > LARGEST_EXACT_DOUBLE || value < -LARGEST_EXACT_DOUBLE ? LARGE_WHOLE : WHOLE;
  }

  private static CellShape ofNumber(Cell cell, InputPart part) {
    Boolean given = part.isJson() ? Boolean.FALSE : part.options.decimalComma();
    boolean pointIsUsual = part.format().separator() == ',';
    if (given == null
        && pointIsUsual
        && !Numbers.hasLeadingZero(cell)
        && !Double.isNaN(Numbers.simple(cell, '.'))) {
      return POINT;
    }
    String point = Boolean.TRUE.equals(given) ? null : Numbers.normalize(cell, false);
    String comma = Boolean.FALSE.equals(given) ? null : Numbers.normalize(cell, true);
    String normal = point != null ? point : comma;
    if (normal == null) {
      return TEXT;
    }
    boolean whole = normal.chars().allMatch(c -> c != '.' && c != 'e' && c != 'E');
    if (Numbers.hasLeadingZero(normal)
        || (whole && (normal.startsWith("+") || new BigInteger(normal).bitLength() >= Long.SIZE))) {
      return CODE;
    }
    if (!whole && !Doubles.isInRange(normal)) {
      return OUT_OF_RANGE;
    }
    if (!whole && !Doubles.keepsDigits(normal)) {
      return CODE;
    }
    if (!whole && !part.isJson() && Numbers.hasBareExponent(cell)) {
      return BARE_EXPONENT;
    }
    if (given != null || (point != null && point.equals(comma))) {
      return whole ? ofWhole(Long.parseLong(normal)) : DECIMAL;
    }
    if (point == null) {
      return whole ? POINT_THOUSANDS : COMMA;
    }
    if (comma == null) {
      return whole ? COMMA_THOUSANDS : POINT;
    }
    return point.contains(".") ? POINT_OR_THOUSANDS : COMMA_OR_THOUSANDS;
  }

  private static CellShape ofDate(Cell cell, InputPart part) {
    long dayFirst = Times.millis(cell, true);
    long monthFirst = Times.startsWithIsoDate(cell) ? dayFirst : Times.millis(cell, false);
    if (dayFirst == monthFirst) {
      return dayFirst == Times.NONE ? TEXT : DATE;
    }
    if (part.options.dateOrder() != null) {
      return DATE;
    }
    if (dayFirst == Times.NONE) {
      return MONTH_FIRST;
    }
    // Nobody who writes dates with full stops puts the month first.
    CharSequence text = Numbers.narrow(cell);
    boolean dotted = text.charAt(1) == '.' || text.charAt(2) == '.';
    return monthFirst == Times.NONE || dotted ? DAY_FIRST : EITHER_FIRST;
  }

  private static boolean isList(String json) {
    try {
      return JsonValues.fromText(json) != null;
    } catch (IllegalArgumentException _) {
      return false;
    }
  }
}
