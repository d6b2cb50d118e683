package org.kithdb.internal.loader.bulk;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharsetDecoder;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/**
 * One chunk split into records and cells, with no object for either, and without its blank lines.
 * Cells are numbered through the chunk, and their characters lie back to back. Reusable.
 */
final class Records {
  private static final Cell.Form[] FORMS = Cell.Form.values();

  /** Stands in for the first bytes that are not UTF-8, so that their cell is not blank. */
  private static final char UNDECODABLE = '?';

  private final CharsetDecoder decoder = UTF_8.newDecoder();
  private final Map<Integer, String> problems = new HashMap<>();
  private char[] decoded = new char[0];
  private int decodedLength;
  private List<String> sourceLines = List.of();
  private List<String> members = List.of();
  private char[] chars = new char[0];
  private int[] cellStarts = new int[1024];
  private byte[] forms = new byte[1024];

  /** For JSON, whose absent members have no cell: the column of each, ascending in a record. */
  private int[] columns = new int[1024];

  private boolean isSparse;
  private boolean isSheet;
  private int[] firstCells = new int[1024];
  private int[] lines = new int[1024];
  private int cells;
  private int count;
  private int line;
  private boolean malformed;

  /** Splits a chunk. The members of JSON objects are put in the order of {@code header}. */
  void parse(ByteBuffer chunk, Format format, List<String> header) {
    if (decoded.length < chunk.remaining()) {
      decoded = new char[Math.max(Chunks.SIZE, chunk.remaining())];
      chars = new char[decoded.length];
    }
    CharBuffer text = CharBuffer.wrap(decoded);
    malformed = decoder.reset().decode(chunk, text, true).isError();
    if (malformed) {
      text.put(UNDECODABLE);
    }
    decodedLength = text.position();
    sourceLines = List.of();
    problems.clear();
    isSparse = format.syntax() == Format.Syntax.JSON_LINES;
    isSheet = format.syntax() == Format.Syntax.SHEET;
    cells = 0;
    count = 0;
    if (format.syntax() == Format.Syntax.JSON_LINES) {
      members = new JsonSplitter(this, header).split(sourceLines());
    } else if (format.syntax() == Format.Syntax.WORDS) {
      WordSplitter.split(sourceLines(), this);
    } else if (format.syntax() == Format.Syntax.SPARK) {
      new SparkSplitter(this, format.separator(), decoded, decodedLength).split();
    } else {
      new CsvSplitter(this, format).split(decoded, decodedLength);
    }
  }

  /** Whether parsing stopped, in the last cell, at bytes that are not UTF-8. */
  boolean isMalformed() {
    return malformed;
  }

  /** For JSON, the header that was given and then the other members that the chunk has. */
  List<String> members() {
    return members;
  }

  int count() {
    return count;
  }

  /** The number of line breaks in the chunk, if it ends with one. */
  int lineBreaks() {
    return line;
  }

  /** A record's line within the chunk, counted from 0. */
  int line(int record) {
    return lines[record];
  }

  /** Why a record could not be split, if it could not. */
  @Nullable String problem(int record) {
    return problems.isEmpty() ? null : problems.get(record);
  }

  /** The lines that a record was read from. */
  List<String> source(int record) {
    if (isSheet) {
      return CellBreaks.restore(sourceLines().get(lines[record])).lines().toList();
    }
    return sourceLines().subList(lines[record], lines[record] + 1 + lineBreaksIn(record));
  }

  int firstCell(int record) {
    return firstCells[record];
  }

  int width(int record) {
    return firstCells[record + 1] - firstCells[record];
  }

  /** A record's cell in a column, or a negative number if it has none. */
  int cell(int record, int column) {
    if (isSparse) {
      return Arrays.binarySearch(columns, firstCells[record], firstCells[record + 1], column);
    }
    return column < width(record) ? firstCells[record] + column : -1;
  }

  /** Hands over the columns in which a record has more than an empty cell with no quotes. */
  void forEachFilled(int record, IntConsumer action) {
    for (int cell = firstCells[record]; cell < firstCells[record + 1]; cell++) {
      if (start(cell) < end(cell) || form(cell) != Cell.Form.PLAIN) {
        action.accept(isSparse ? columns[cell] : cell - firstCells[record]);
      }
    }
  }

  char[] chars() {
    return chars;
  }

  int start(int cell) {
    return cellStarts[cell];
  }

  int end(int cell) {
    return cellStarts[cell + 1];
  }

  Cell.Form form(int cell) {
    return FORMS[forms[cell]];
  }

  String text(int cell) {
    return new String(chars, start(cell), end(cell) - start(cell));
  }

  /** Starts a record or, at the end of the chunk, notes how many lines it had. */
  void begin(int lineInChunk) {
    line = lineInChunk;
  }

  @SuppressWarnings("EnumOrdinal") // A byte for each cell.
  void add(char[] buffer, int offset, int length, Cell.Form form) {
    if (cells + 1 == cellStarts.length) {
      cellStarts = Arrays.copyOf(cellStarts, 2 * cellStarts.length);
      forms = Arrays.copyOf(forms, cellStarts.length);
    }
    int start = cellStarts[cells];
    System.arraycopy(buffer, offset, chars, start, length);
    forms[cells] = (byte) form.ordinal();
    cellStarts[++cells] = start + length;
  }

  /** Adds a member of a JSON object, after those of the columns before it. */
  void addMember(int column, String text, Cell.Form form) {
    if (cells >= columns.length) {
      columns = Arrays.copyOf(columns, 2 * cells);
    }
    columns[cells] = column;
    add(text.toCharArray(), 0, text.length(), form);
  }

  int pendingCells() {
    return cells - firstCells[count];
  }

  void finishUnlessBlank() {
    if (isBlank()) {
      cells = firstCells[count];
    } else {
      finish();
    }
  }

  void finish() {
    if (count + 1 == firstCells.length) {
      firstCells = Arrays.copyOf(firstCells, 2 * firstCells.length);
      lines = Arrays.copyOf(lines, firstCells.length);
    }
    lines[count] = line;
    firstCells[++count] = cells;
  }

  void fail(String problem) {
    problems.put(count, problem);
    finish();
  }

  private boolean isBlank() {
    for (int i = cellStarts[firstCells[count]]; i < cellStarts[cells]; i++) {
      if (chars[i] != ' ' && chars[i] != '\t') {
        return false;
      }
    }
    for (int cell = firstCells[count]; cell < cells; cell++) {
      if (form(cell) != Cell.Form.PLAIN) {
        return false;
      }
    }
    return true;
  }

  int lineBreaksIn(int record) {
    int breaks = 0;
    for (int cell = firstCells[record]; !isSheet && cell < firstCells[record + 1]; cell++) {
      if (form(cell) == Cell.Form.QUOTED) {
        breaks += (int) (text(cell) + '"').lines().count() - 1;
      }
    }
    return breaks;
  }

  private List<String> sourceLines() {
    if (sourceLines.isEmpty()) {
      sourceLines = new String(decoded, 0, decodedLength).lines().toList();
    }
    return sourceLines;
  }
}
