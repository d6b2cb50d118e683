package org.kithdb.internal.loader.transcode;

import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.Iterator;
import java.util.Objects;
import java.util.StringJoiner;
import java.util.regex.Pattern;
import org.dhatim.fastexcel.reader.Cell;
import org.dhatim.fastexcel.reader.ReadableWorkbook;
import org.dhatim.fastexcel.reader.Sheet;
import org.jspecify.annotations.Nullable;
import org.kithdb.internal.loader.bulk.Line;
import org.kithdb.internal.loader.bulk.TextSource;
import org.kithdb.query.Row;

/** A sheet of an Excel workbook as CSV, with the values that were saved for its formulas. */
public final class SheetRows extends RowStream {
  /** Quoted and escaped text, and colours or conditions, in a number's format. */
  private static final Pattern LITERALS = Pattern.compile("\"[^\"]*\"|[\\\\_*].|\\[[^]]*]");

  private static final Pattern ELAPSED = Pattern.compile("(?i)\\[(h+|m+|s+)]");
  private static final Pattern DAY = Pattern.compile("(?i)[dy]|mmm");
  private static final Pattern TIME = Pattern.compile("(?i)[hs]");

  private final ReadableWorkbook workbook;
  private final Iterator<org.dhatim.fastexcel.reader.Row> rows;
  private int line = 1;
  private int width;

  private SheetRows(Path file, ReadableWorkbook workbook, Sheet sheet) throws IOException {
    super(file);
    this.workbook = workbook;
    this.rows = sheet.openStream().iterator();
  }

  /** Checks a workbook, and finds the sheet of a name or, for null, its only one. */
  public static TextSource source(Path file, @Nullable String name) {
    int index = Workbooks.sheetIndex(file, name);
    return (_, _) -> {
      ReadableWorkbook workbook = Workbooks.open(file);
      try {
        return new SheetRows(file, workbook, workbook.getSheet(index).orElseThrow());
      } catch (IOException | RuntimeException e) {
        workbook.close();
        throw Workbooks.damaged(file, e);
      }
    };
  }

  @Override
  @Nullable Row next() {
    try {
      if (!rows.hasNext()) {
        return null;
      }
      var row = rows.next();
      line = row.getRowNum();
      // A sheet does not store the empty cells at the end of a row.
      width = Math.max(width, row.getCellCount());
      var text = new StringJoiner(",");
      for (int column = 0; column < width; column++) {
        text.add(row.getOptionalCell(column).map(SheetRows::spell).orElse(""));
      }
      return new Row(line, text.toString());
    } catch (RuntimeException e) {
      throw new Line(file, line)
          .error(
              "the sheet is damaged at or after this row (%s)"
                  .formatted(Line.quote(String.valueOf(e.getMessage()))),
              "Save it again from the program that made it");
    }
  }

  private static String spell(Cell cell) {
    return switch (cell.getValue()) {
      case null -> "";
      case Boolean truth -> truth.toString();
      case BigDecimal number -> spell(cell, number);
      case Object other -> quoteIfNeeded(other.toString());
    };
  }

  private static String spell(Cell cell, BigDecimal number) {
    String format = Objects.requireNonNullElse(cell.getDataFormatString(), "");
    String codes = ELAPSED.matcher(format).find() ? "" : LITERALS.matcher(format).replaceAll("");
    boolean hasTime = TIME.matcher(codes).find();
    if (DAY.matcher(codes).find()) {
      LocalDateTime time = cell.asDate();
      return hasTime || !time.toLocalTime().equals(LocalTime.MIDNIGHT)
          ? time.toString()
          : time.toLocalDate().toString();
    }
    if (hasTime && number.signum() >= 0 && number.compareTo(BigDecimal.ONE) < 0) {
      return cell.asDate().toLocalTime().toString();
    }
    // A fraction is a double, which Excel saves with more digits than it has.
    return number.scale() == 0
        ? number.toString()
        : BigDecimal.valueOf(number.doubleValue()).stripTrailingZeros().toPlainString();
  }

  /** As a spreadsheet saves CSV, so that {@code --null} applies to the same cells. */
  private static String quoteIfNeeded(String text) {
    boolean isPlain = text.chars().noneMatch(c -> ",\"\r\n".indexOf(c) >= 0);
    return isPlain ? text : '"' + text.replace("\"", "\"\"") + '"';
  }

  @Override
  public void close() throws IOException {
    workbook.close();
  }
}
