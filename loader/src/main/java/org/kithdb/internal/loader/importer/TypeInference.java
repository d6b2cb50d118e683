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

  /** The shapes in all columns of numbers and of dates. */
  private final Set<CellShape> evidence = EnumSet.noneOf(CellShape.class);

  TypeInference(String table, Collection<TableDraft.Field> fields, List<String> remarks) {
    this.table = table;
    this.remarks = remarks;
    for (TableDraft.Field field : fields) {
      if (field.type != Type.STRING && (isNumeric(field.profile) || isDated(field.profile))) {
        evidence.addAll(field.profile.shapes());
      }
    }
  }

  void settle(TableDraft.Field field, boolean isKey) {
    Type stated = field.type;
    Type type = stated != null ? stated : isKey ? keyType(field) : valueType(field);
    switch (type) {
      case INT, LONG, DOUBLE -> field.decimalComma = decimalComma(field);
      case DATE, DATETIME -> field.dayFirst = dayFirst(field);
      default -> {}
    }
    field.type = type;
    field.dictionary |=
        stated == null && !isKey && field.profile.suitsDictionary() && type == Type.STRING;
  }

  private Type keyType(TableDraft.Field field) {
    ColumnProfile cells = field.profile;
    if (cells.isAll(EnumSet.of(WHOLE, LARGE_WHOLE, POINT, CellShape.DECIMAL))
        && !cells.hasFractions) {
      return Type.LONG;
    }
    // A spreadsheet's row of totals is then a bad row, and not a node.
    if (cells.count(Set.of(TEXT)) == 1
        && cells.count(WHOLES) == cells.count(cells.shapes()) - 1
        && cells.count(WHOLES) > 0
        && TOTAL.matcher(cells.witness(TEXT).text()).matches()) {
      return Type.LONG;
    }
    remarkOnText(field, cells.isAll(NUMBERS) ? 0 : 0.5, WHOLES, Type.LONG);
    return Type.STRING;
  }

  private Type valueType(TableDraft.Field field) {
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
    if (isNumeric(cells) && (!cells.has(POINT_THOUSANDS) || evidence.contains(COMMA))) {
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

  private boolean decimalComma(TableDraft.Field field) {
    ColumnProfile cells = field.profile;
    String remedy =
        "Say which with --decimal point or --decimal comma, or keep it as text with "
            + option(field, Type.STRING);
    if (showsPoint(cells.shapes())) {
      return cells.count(Set.of(COMMA)) > cells.count(Set.of(POINT, COMMA_THOUSANDS));
    }
    if (cells.has(COMMA) && field.type == null && cells.witness(COMMA).delimiter() == ',') {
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

  private boolean dayFirst(TableDraft.Field field) {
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
  private void remarkOnText(
      TableDraft.Field field, double share, Set<CellShape> most, Type instead) {
    ColumnProfile cells = field.profile;
    if (cells.count(most) >= share * cells.count(cells.shapes())) {
      cells.shapes().stream()
          .filter(shape -> !most.contains(shape))
          .findFirst()
          .or(() -> cells.shapes().stream().filter(shape -> showsComma(Set.of(shape))).findFirst())
          .ifPresent(shape -> remarkOnCell(field, shape, instead));
    }
  }

  private void remarkOnCell(TableDraft.Field field, CellShape shape, Type instead) {
    switch (shape) {
      case CODE -> remark(field, shape, "whose digits a number would not keep", instead);
      case OUT_OF_RANGE -> remark(field, shape, "which is beyond the range of a DOUBLE", null);
      default -> remark(field, shape, "which is not read as a " + instead, instead);
    }
  }

  private void remark(TableDraft.Field field, CellShape shape, String why, @Nullable Type instead) {
    ColumnProfile.Witness cell = field.profile.witness(shape);
    remarks.add(
        "%s: %s.%s is STRING because of %s, %s.%s"
            .formatted(
                cell.line(),
                table,
                field.name,
                Line.quote(cell.text()),
                why,
                instead == null ? "" : " To insist, use " + option(field, instead) + "."));
  }

  private String option(TableDraft.Field field, Type type) {
    return "--type %s.%s=%s".formatted(table, field.name, type);
  }
}
