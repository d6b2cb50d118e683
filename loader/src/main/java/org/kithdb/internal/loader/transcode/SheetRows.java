package org.kithdb.internal.loader.transcode;

import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import org.dhatim.fastexcel.reader.Cell;
import org.dhatim.fastexcel.reader.ReadableWorkbook;
import org.dhatim.fastexcel.reader.Sheet;
import org.jspecify.annotations.Nullable;
import org.kithdb.error.KithException;
import org.kithdb.internal.loader.bulk.CellBreaks;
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

  /** How a workbook spells the characters that XML cannot hold, such as {@code _x000D_}. */
  private static final Pattern ESCAPE = Pattern.compile("(?i)_x(00[01]\\p{XDigit}|005F)_");

  private static final int MOST_ROWS = 1 << 20;

  /** A shared string, or a far column, makes a long row of a few bytes. */
  private static final int MOST_EXPANSION = 1000;

  private static final long LEAST_LIMIT = 128 << 20;

  private final boolean decimalComma;
  private final ReadableWorkbook workbook;
  private final Iterator<org.dhatim.fastexcel.reader.Row> rows;
  private int line = 1;
  private int width;
  private long room;

  private SheetRows(Path file, ReadableWorkbook workbook, Sheet sheet, boolean decimalComma)
      throws IOException {
    super(file);
    this.decimalComma = decimalComma;
    room = Math.max(LEAST_LIMIT, MOST_EXPANSION * Files.size(file));
    this.workbook = workbook;
    this.rows = sheet.openStream().iterator();
  }

  /**
   * Checks a workbook, and finds the sheet of a name or, for null, its only one.
   *
   * @param decimalComma whether the import reads numbers with a decimal comma
   */
  public static TextSource source(Path file, @Nullable String name, boolean decimalComma) {
    int index = Workbooks.sheetIndex(file, name);
    return (_, _) -> {
      ReadableWorkbook workbook = Workbooks.open(file);
      try {
        return new SheetRows(file, workbook, workbook.getSheet(index).orElseThrow(), decimalComma);
      } catch (IOException | RuntimeException | OutOfMemoryError e) {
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
      if (row.getRowNum() > MOST_ROWS) {
        throw new IllegalArgumentException("no sheet has a row " + row.getRowNum());
      }
      line = row.getRowNum();
      return new Row(line, spell(row));
    } catch (KithException e) {
      throw e;
    } catch (OutOfMemoryError _) {
      // The library keeps all shared strings.
      throw new Line(file, line)
          .error(
              "Java ran out of memory at or after this row",
              "Give it more with -Xmx, or save the sheet as CSV in UTF-8");
    } catch (RuntimeException e) {
      throw new Line(file, line)
          .error(
              "the sheet is damaged at or after this row (%s)".formatted(Workbooks.reason(e)),
              "Save it again from the program that made it");
    }
  }

  private String spell(org.dhatim.fastexcel.reader.Row row) {
    startRow();
    List<String> cells = new ArrayList<>();
    for (int column = 0; column < Math.max(width, row.getCellCount()); column++) {
      String cell = row.getOptionalCell(column).map(this::spell).orElse("");
      lengthenRow(cell.length() + 1L);
      room -= cell.length() + 1L;
      cells.add(cell);
      // A sheet may store empty cells at the end of a row, or leave them out.
      width = cell.isEmpty() ? width : Math.max(width, column + 1);
    }
    if (room < 0) {
      throw new Line(file, line)
          .error(
              "this sheet expands more than %s times".formatted(MOST_EXPANSION),
              "Save it as CSV in UTF-8");
    }
    return String.join(",", cells.subList(0, width));
  }

  private String spell(Cell cell) {
    return switch (cell.getValue()) {
      case null -> "";
      case Boolean truth -> truth.toString();
      case BigDecimal number -> spell(cell, number);
      case Object other -> quoteIfNeeded(unescape(other.toString()));
    };
  }

  private static String unescape(String text) {
    return ESCAPE
        .matcher(text)
        .replaceAll(code -> Character.toString(Integer.parseInt(code.group(1), 16)));
  }

  /** The built-in formats of East Asian dates and times have ids, but no codes in the file. */
  private static String format(Cell cell) {
    return switch (cell.getDataFormatString() == null ? cell.getDataFormatId() : null) {
      case Integer id when id == 32 || id == 33 -> "h";
      case Integer id when (id >= 27 && id <= 36) || (id >= 50 && id <= 58) -> "d";
      case null, default -> Objects.requireNonNullElse(cell.getDataFormatString(), "");
    };
  }

  private String spell(Cell cell, BigDecimal number) {
    String format = format(cell);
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
    String digits =
        number.scale() == 0
            ? number.toString()
            : BigDecimal.valueOf(number.doubleValue()).stripTrailingZeros().toPlainString();
    return decimalComma ? quoteIfNeeded(digits.replace('.', ',')) : digits;
  }

  /** As a spreadsheet saves CSV, so that {@code --null} applies to the same cells. */
  private static String quoteIfNeeded(String text) {
    boolean isPlain = text.chars().noneMatch(c -> ",\"\r\n".indexOf(c) >= 0);
    return isPlain ? text : '"' + CellBreaks.hide(text).replace("\"", "\"\"") + '"';
  }

  @Override
  public void close() throws IOException {
    workbook.close();
  }
}
