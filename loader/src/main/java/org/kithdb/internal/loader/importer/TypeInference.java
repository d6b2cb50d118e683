package org.kithdb.internal.loader.importer;

import static org.kithdb.internal.loader.importer.CellShape.BOOLEAN;
import static org.kithdb.internal.loader.importer.CellShape.COMMA;
import static org.kithdb.internal.loader.importer.CellShape.COMMA_OR_THOUSANDS;
import static org.kithdb.internal.loader.importer.CellShape.COMMA_THOUSANDS;
import static org.kithdb.internal.loader.importer.CellShape.DATES;
import static org.kithdb.internal.loader.importer.CellShape.DAY_FIRST;
import static org.kithdb.internal.loader.importer.CellShape.EITHER_FIRST;
import static org.kithdb.internal.loader.importer.CellShape.LARGE_WHOLE;
import static org.kithdb.internal.loader.importer.CellShape.LIST;
import static org.kithdb.internal.loader.importer.CellShape.MONTH_FIRST;
import static org.kithdb.internal.loader.importer.CellShape.NOT_FINITE;
import static org.kithdb.internal.loader.importer.CellShape.NUMBERS;
import static org.kithdb.internal.loader.importer.CellShape.POINT;
import static org.kithdb.internal.loader.importer.CellShape.POINT_OR_THOUSANDS;
import static org.kithdb.internal.loader.importer.CellShape.POINT_THOUSANDS;
import static org.kithdb.internal.loader.importer.CellShape.TEXT;
import static org.kithdb.internal.loader.importer.CellShape.WHOLE;

import java.util.Collection;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.kithdb.internal.loader.bulk.Line;
import org.kithdb.schema.Type;

/**
 * Chooses the types and spellings of one table's columns. What a column leaves open, the table's
 * other columns may settle. What they leave open too is an error, never a guess.
 */
final class TypeInference {
  private static final Set<CellShape> WHOLES = EnumSet.of(WHOLE, LARGE_WHOLE);
  private static final Pattern TOTAL = Pattern.compile("(?i)((grand |sub)?totals?|sum):?");

  private final String table;
  private final List<String> remarks;
  private final boolean countsDays;

  /** The shapes in all columns of numbers and of dates. */
  private final Set<CellShape> evidence = EnumSet.noneOf(CellShape.class);

  TypeInference(String table, Collection<Field> fields, Settings settings, List<String> remarks) {
    this.countsDays = settings.dayZero() != null;
    this.table = table;
    this.remarks = remarks;
    for (Field field : fields) {
      if (field.reading != Type.STRING && (isNumeric(field.profile) || isDated(field.profile))) {
        evidence.addAll(field.profile.shapes());
      }
    }
  }

  void settle(Field field, boolean isKey) {
    field.isStrict |= isKey;
    Type reading = field.reading != null ? field.reading : declaredType(field, isKey);
    if (reading == null) {
      reading = isKey ? keyType(field) : valueType(field);
      // An export writes an ANY as JSON.
      if (reading == Type.STRING && field.type == Type.ANY && field.profile.hasJsonText) {
        reading = Type.ANY;
      }
    }
    switch (reading) {
      case INT, LONG, DOUBLE -> field.decimalComma = decimalComma(field);
      case DATE, DATETIME -> {
        field.dayFirst = dayFirst(field);
        field.decimalComma = field.profile.has(COMMA) || field.profile.has(COMMA_OR_THOUSANDS);
      }
      default -> {}
    }
    ColumnProfile.Witness missing = field.profile.missing;
    if (missing != null && !EnumSet.of(Type.STRING, Type.LIST, Type.ANY).contains(reading)) {
      remarks.add(
          "%s: %s.%s is %s, so %s is read as null."
              .formatted(missing.line(), table, field.name, reading, Line.quote(missing.text())));
    }
    if (field.isLenient
        && field.hasUntypedCells
        && field.profile.has(TEXT)
        && reading != Type.STRING
        && reading != Type.LIST) {
      ColumnProfile.Witness cell = field.profile.witness(TEXT);
      remarks.add(
          "%s: %s.%s has held %s values, and %s may be kept as text."
              .formatted(cell.line(), table, field.name, reading, Line.quote(cell.text())));
    }
    field.reading = reading;
    if (field.type == null) {
      field.type = reading;
      field.dictionary = !isKey && reading == Type.STRING && field.profile.suitsDictionary();
    }
  }

  /** The type that files declare, if they do so for all cells and it suits the field. */
  private static @Nullable Type declaredType(Field field, boolean isKey) {
    if (field.hasUntypedCells || field.declaredTypes.isEmpty()) {
      return null;
    }
    Type type = field.declaredTypes.size() == 1 ? field.declaredTypes.iterator().next() : Type.ANY;
    return isKey && type != Type.LONG && type != Type.STRING ? null : type;
  }

  static boolean isWholeKey(ColumnProfile cells) {
    return cells.isAll(EnumSet.of(WHOLE, LARGE_WHOLE, POINT, CellShape.DECIMAL))
        && !cells.hasFractions
        && !cells.hasLateSigns;
  }

  private Type keyType(Field field) {
    ColumnProfile cells = field.profile;
    if (isWholeKey(cells)) {
      return Type.LONG;
    }
    // A closing row with no sums in it, such as a count, is then a bad row and not a node.
    if (cells.count(Set.of(TEXT)) == 1
        && cells.count(WHOLES) == cells.count(cells.shapes()) - 1
        && cells.count(WHOLES) > 0
        && TOTAL.matcher(cells.witness(TEXT).text()).matches()) {
      return Type.LONG;
    }
    remarkOnText(field, cells.isAll(NUMBERS) ? 0 : 0.5, WHOLES, Type.LONG);
    return Type.STRING;
  }

  private Type valueType(Field field) {
    ColumnProfile cells = field.profile;
    if (cells.isAll(Set.of(LIST))) {
      return Type.LIST;
    }
    if (cells.isAll(Set.of(BOOLEAN))) {
      return Type.BOOLEAN;
    }
    if (isDated(cells)) {
      return cells.hasTimes ? Type.DATETIME : Type.DATE;
    }
    if (holdsDayNumbers(field)) {
      return cells.hasTimes || cells.count(NUMBERS) > cells.count(WHOLES)
          ? Type.DATETIME
          : Type.DATE;
    }
    if (isNumeric(cells) && (!cells.has(POINT_THOUSANDS) || evidence.contains(COMMA))) {
      if (holdsCodes(field)) {
        return Type.STRING;
      }
      boolean comma = decimalComma(field);
      Set<CellShape> whole = EnumSet.of(WHOLE, LARGE_WHOLE, COMMA_THOUSANDS, POINT_THOUSANDS);
      whole.add(comma ? POINT_OR_THOUSANDS : COMMA_OR_THOUSANDS);
      if (cells.isAll(whole)) {
        return Type.LONG;
      }
      if (!cells.has(LARGE_WHOLE)) {
        return Type.DOUBLE;
      }
      remark(field, LARGE_WHOLE, "which a DOUBLE would round", Type.DOUBLE);
      return Type.STRING;
    }
    if (cells.hasOtherJson && (cells.hasJsonStrings || cells.has(LIST) || cells.has(BOOLEAN))) {
      return Type.ANY;
    }
    remarkOnText(field, 0.5, NUMBERS, Type.DOUBLE);
    remarkOnText(field, 0.5, DATES, cells.hasTimes ? Type.DATETIME : Type.DATE);
    if (cells.isAll(Set.of(TEXT))
        && !cells.hasJsonStrings
        && Character.isDigit(cells.witness(TEXT).text().charAt(0))) {
      remark(field, TEXT, "which is no plain number or date", null);
    }
    return Type.STRING;
  }

  /** Whether the numbers stand for days. Only an option can say from when they count. */
  private boolean holdsDayNumbers(Field field) {
    ColumnProfile cells = field.profile;
    long numbers = cells.count(NUMBERS);
    long dates = cells.count(DATES);
    if (numbers == 0
        || cells.hasOtherThanDayNumbers
        || numbers + dates < cells.count(cells.shapes())
        || (dates == 0 && !ColumnNames.suggestsDate(field.name))) {
      return false;
    }
    if (!countsDays) {
      throw cells
          .witness(cells.shapes().iterator().next())
          .error(
              "may be a spreadsheet's number for a day",
              "Read it as one with --day-zero 1899-12-30, or keep it with "
                  + option(
                      field,
                      dates > 0 ? Type.STRING : cells.isAll(WHOLES) ? Type.LONG : Type.DOUBLE));
    }
    return true;
  }

  /** Whether cells that could all be numbers say more by their spelling. If so, remarks on it. */
  private boolean holdsCodes(Field field) {
    ColumnProfile cells = field.profile;
    if (cells.has(CellShape.BARE_EXPONENT)
        && cells.isAll(EnumSet.of(WHOLE, LARGE_WHOLE, CellShape.BARE_EXPONENT))) {
      remark(field, CellShape.BARE_EXPONENT, "which may be a code", Type.DOUBLE);
      return true;
    }
    if (cells.isAll(Set.of(WHOLE))
        && (!cells.hasOtherThanLateSigns
            || (cells.hasLateSigns && ColumnNames.suggestsScale(field.name)))) {
      remark(field, WHOLE, "which may be a code", Type.LONG);
      return true;
    }
    String twins = cells.zeros.twins();
    String padded = cells.zeros.padded();
    String why;
    if (twins != null && !ColumnNames.suggestsQuantity(field.name)) {
      why = twins + ", which a number would merge";
    } else if (padded != null && ColumnNames.suggestsCode(field.name)) {
      why = Line.quote(padded) + ", whose last zero a number would drop";
    } else {
      return false;
    }
    Line first = cells.witness(cells.shapes().iterator().next()).line();
    remark(field, first.file(), why, Type.DOUBLE);
    return true;
  }

  private static boolean isNumeric(ColumnProfile cells) {
    return cells.isAll(NUMBERS)
        && !cells.isAll(Set.of(NOT_FINITE))
        && !(showsPoint(cells.shapes()) && showsComma(cells.shapes()));
  }

  private static boolean isDated(ColumnProfile cells) {
    return cells.isAll(DATES);
  }

  private static boolean showsPoint(Set<CellShape> shapes) {
    return shapes.contains(POINT) || shapes.contains(COMMA_THOUSANDS);
  }

  private static boolean showsComma(Set<CellShape> shapes) {
    return shapes.contains(COMMA) || shapes.contains(POINT_THOUSANDS);
  }

  private boolean decimalComma(Field field) {
    ColumnProfile cells = field.profile;
    String remedy =
        "Say which with --decimal point or --decimal comma, or keep it as text with "
            + option(field, Type.STRING);
    if (showsPoint(cells.shapes())) {
      return cells.count(Set.of(COMMA)) > cells.count(Set.of(POINT, COMMA_THOUSANDS));
    }
    if (cells.has(COMMA) && field.reading == null && cells.witness(COMMA).delimiter() == ',') {
      throw cells.witness(COMMA).error("may have a decimal comma, or be a list", remedy);
    }
    if (showsComma(cells.shapes())) {
      return true;
    }
    if (showsPoint(evidence) != evidence.contains(COMMA)) {
      return evidence.contains(COMMA);
    }
    for (CellShape shape : List.of(COMMA_OR_THOUSANDS, POINT_OR_THOUSANDS)) {
      if (cells.has(shape)
          && (shape == COMMA_OR_THOUSANDS || cells.witness(shape).delimiter() == ';')) {
        throw cells.witness(shape).error("may have decimals or thousands", remedy);
      }
    }
    return false;
  }

  private boolean dayFirst(Field field) {
    ColumnProfile cells = field.profile;
    if (cells.has(DAY_FIRST) || cells.has(MONTH_FIRST)) {
      return cells.count(Set.of(DAY_FIRST)) >= cells.count(Set.of(MONTH_FIRST));
    }
    if (cells.has(EITHER_FIRST) && evidence.contains(DAY_FIRST) == evidence.contains(MONTH_FIRST)) {
      throw cells
          .witness(EITHER_FIRST)
          .error(
              "may have the day or the month first",
              "Say which with --date-order dmy or --date-order mdy");
    }
    return evidence.contains(DAY_FIRST);
  }

  /** Names the cell that made text of a column, if at least a share of it is something else. */
  private void remarkOnText(Field field, double share, Set<CellShape> most, Type instead) {
    ColumnProfile cells = field.profile;
    if (cells.count(most) >= share * cells.count(cells.shapes())) {
      cells.shapes().stream()
          .filter(shape -> !most.contains(shape))
          .findFirst()
          .or(() -> cells.shapes().stream().filter(shape -> showsComma(Set.of(shape))).findFirst())
          .ifPresent(shape -> remarkOnCell(field, shape, instead));
    }
  }

  private void remarkOnCell(Field field, CellShape shape, Type instead) {
    switch (shape) {
      case CODE -> remark(field, shape, "whose digits a number would not keep", instead);
      case OUT_OF_RANGE -> remark(field, shape, "which is beyond the range of a DOUBLE", null);
      case TEXT ->
          remark(
              field,
              shape,
              "which is not read as a %s (if it means no value, use --null)".formatted(instead),
              instead);
      default -> remark(field, shape, "which is not read as a " + instead, instead);
    }
  }

  private void remark(Field field, CellShape shape, String why, @Nullable Type instead) {
    ColumnProfile.Witness cell = field.profile.witness(shape);
    remark(field, cell.line(), Line.quote(cell.text()) + ", " + why, instead);
  }

  private void remark(Field field, Object where, String cause, @Nullable Type instead) {
    remarks.add(
        "%s: %s.%s is STRING because of %s.%s"
            .formatted(
                where,
                table,
                field.name,
                cause,
                instead == null ? "" : " To insist, use " + option(field, instead) + "."));
  }

  private String option(Field field, Type type) {
    return "--type %s.%s=%s".formatted(table, field.name, type);
  }
}
