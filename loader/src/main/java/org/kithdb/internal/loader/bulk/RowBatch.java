package org.kithdb.internal.loader.bulk;

import java.nio.file.Path;
import java.util.List;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.kithdb.error.KithException;

/** The rows of one chunk, read as values or blamed by position. Valid until its task ends. */
public final class RowBatch {
  private static final int DIGITS_THAT_FIT_A_LONG = 18;

  private final Path file;
  private final long firstLine;
  private final List<String> header;
  private final Records records;
  private final int firstRecord;
  private final int firstCell;
  private final int width;

  /** Takes the records from {@code firstRecord} on. */
  RowBatch(Path file, long firstLine, List<String> header, Records records, int firstRecord) {
    this.file = file;
    this.firstLine = firstLine;
    this.header = header;
    this.records = records;
    this.firstRecord = firstRecord;
    this.firstCell = records.firstCell(firstRecord);
    this.width = header.size();
  }

  /** Checks that each row is as wide as the header, which the typed getters rely on. */
  RowBatch requireWidths() {
    for (int row = 0; row < size(); row++) {
      String problem = problem(row);
      if (problem != null) {
        throw line(row).error(problem, "Write each quote inside it as \\\"");
      }
      int found = records.width(firstRecord + row);
      if (found != width) {
        throw wrongWidth(row, found);
      }
    }
    return this;
  }

  /** The names of the columns. */
  public List<String> header() {
    return header;
  }

  /** The number of cells in a row. */
  public int width(int row) {
    return records.width(firstRecord + row);
  }

  /** Hands over the columns in which a row has anything, at a cost that follows its length. */
  public void forEachFilled(int row, IntConsumer action) {
    records.forEachFilled(firstRecord + row, action);
  }

  /** Why a row could not be split into cells, if it could not. */
  public @Nullable String problem(int row) {
    return records.problem(firstRecord + row);
  }

  /** The lines of a row, as the file has them. */
  public List<String> source(int row) {
    return records.source(firstRecord + row);
  }

  /** A new view of the cells, in which each of {@code nullTexts} is empty unless it is quoted. */
  public Cell cells(List<String> nullTexts) {
    return new Cell(records, firstRecord, nullTexts);
  }

  /** The number of rows. */
  public int size() {
    return records.count() - firstRecord;
  }

  /** Where a row starts. */
  public Line line(int row) {
    return new Line(file, firstLine + records.line(firstRecord + row));
  }

  /** Where the rows came from, in a form that outlives the batch. */
  public Origin origin() {
    return origin(IntStream.range(0, size()));
  }

  /** As {@link #origin()}, for some of the rows, which it numbers from 0. */
  public Origin origin(IntStream rows) {
    int[] lines = rows.map(row -> records.line(firstRecord + row)).toArray();
    return new Origin(file, header, firstLine, lines);
  }

  /** A fault in a cell. */
  public KithException error(int row, int column, String cause, String remedy) {
    return line(row).error(column, header.get(column), cause, remedy);
  }

  /** The fault of a cell that does not hold what was expected. */
  public KithException badCell(int row, int column, String expected) {
    String found = isEmpty(row, column) ? "an empty cell" : Line.quote(text(row, column));
    return error(
        row, column, "expected %s but found %s".formatted(expected, found), "Correct the cell");
  }

  /** Whether a cell has no characters. */
  public boolean isEmpty(int row, int column) {
    int cell = cell(row, column);
    return records.start(cell) == records.end(cell);
  }

  /** A cell as it is written. */
  public String text(int row, int column) {
    return records.text(cell(row, column));
  }

  /** A cell as a whole number. */
  public long integer(int row, int column) {
    long plain = plainNumber(row, column);
    if (plain >= 0) {
      return plain;
    }
    try {
      return Long.parseLong(text(row, column));
    } catch (NumberFormatException e) {
      throw badCell(row, column, "a whole number of up to 64 bits");
    }
  }

  /** A cell as a whole number of 32 bits. */
  public int smallInteger(int row, int column) {
    long value = integer(row, column);
    if (value != (int) value) {
      throw badCell(row, column, "a whole number of up to 32 bits");
    }
    return (int) value;
  }

  private int cell(int row, int column) {
    return firstCell + row * width + column;
  }

  /** A short run of digits, as most cells are, read without making a string; otherwise -1. */
  public long plainNumber(int row, int column) {
    int cell = cell(row, column);
    int start = records.start(cell);
    int end = records.end(cell);
    if (start == end || end - start > DIGITS_THAT_FIT_A_LONG) {
      return -1;
    }
    char[] chars = records.chars();
    long value = 0;
    for (int i = start; i < end; i++) {
      int digit = chars[i] - '0';
      if (digit < 0 || digit > 9) {
        return -1;
      }
      value = 10 * value + digit;
    }
    return value;
  }

  private KithException wrongWidth(int row, int found) {
    String cause = "expected %s columns but found %s".formatted(width, found);
    return found < width
        ? error(row, found, cause + ", and so a missing cell", "Complete or remove this row")
        : error(row, width - 1, cause + ", going past the last", "Remove the extra separators");
  }
}
