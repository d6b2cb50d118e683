package org.kithdb.loader.bulk;

import static java.nio.charset.StandardCharsets.UTF_8;

import de.siegmar.fastcsv.reader.CsvCallbackHandler;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.RecordType;
import java.io.CharArrayReader;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharsetDecoder;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * One chunk split into records and cells, with no object for either, and without its blank lines.
 * Cells are numbered through the chunk, and their characters lie back to back. Reusable.
 */
final class Records extends CsvCallbackHandler<Records> {
  /** FastCSV heeds a quote only at the start of a cell, where a low surrogate cannot be. */
  private static final char NO_QUOTE = Character.MIN_LOW_SURROGATE;

  /** Stands in for the first bytes that are not UTF-8, so that their cell is not blank. */
  private static final char UNDECODABLE = '?';

  private final CsvReader.CsvReaderBuilder format;
  private final CharsetDecoder decoder = UTF_8.newDecoder();
  private char[] decoded = new char[0];
  private char[] chars = new char[0];
  private int[] cellStarts = new int[1024];
  private int[] firstCells = new int[1024];
  private int[] lines = new int[1024];
  private int cells;
  private int count;
  private int line;
  private boolean malformed;

  Records(char separator) {
    format =
        CsvReader.builder()
            .fieldSeparator(separator)
            .quoteCharacter(NO_QUOTE)
            .maxBufferSize(2 * Chunks.LONGEST_LINE);
  }

  void parse(ByteBuffer chunk) {
    if (decoded.length < chunk.remaining()) {
      decoded = new char[Math.max(Chunks.SIZE, chunk.remaining())];
      chars = new char[decoded.length];
    }
    CharBuffer text = CharBuffer.wrap(decoded);
    malformed = decoder.reset().decode(chunk, text, true).isError();
    if (malformed) {
      text.put(UNDECODABLE);
    }
    cells = 0;
    count = 0;
    // This handler keeps every record to itself, so the first step reads the whole chunk.
    var _ =
        format.build(this, new CharArrayReader(decoded, 0, text.position())).iterator().hasNext();
  }

  /** Whether parsing stopped, in the last cell, at bytes that are not UTF-8. */
  boolean isMalformed() {
    return malformed;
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

  int firstCell(int record) {
    return firstCells[record];
  }

  int width(int record) {
    return firstCells[record + 1] - firstCells[record];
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

  String text(int cell) {
    return new String(chars, start(cell), end(cell) - start(cell));
  }

  @Override
  protected void beginRecord(long startingLineNumber) {
    line = (int) startingLineNumber - 1;
  }

  @Override
  protected void addField(char[] buffer, int offset, int length, boolean quoted) {
    if (cells + 1 == cellStarts.length) {
      cellStarts = Arrays.copyOf(cellStarts, 2 * cellStarts.length);
    }
    int start = cellStarts[cells];
    System.arraycopy(buffer, offset, chars, start, length);
    cellStarts[++cells] = start + length;
  }

  @Override
  protected @Nullable Records buildRecord() {
    if (isBlank(cellStarts[firstCells[count]], cellStarts[cells])) {
      cells = firstCells[count];
      return null;
    }
    if (count + 1 == firstCells.length) {
      firstCells = Arrays.copyOf(firstCells, 2 * firstCells.length);
      lines = Arrays.copyOf(lines, firstCells.length);
    }
    lines[count] = line;
    firstCells[++count] = cells;
    return null;
  }

  private boolean isBlank(int start, int end) {
    for (int i = start; i < end; i++) {
      if (chars[i] != ' ' && chars[i] != '\t') {
        return false;
      }
    }
    return true;
  }

  @Override
  protected RecordType getRecordType() {
    return RecordType.DATA;
  }

  @Override
  protected int getFieldCount() {
    return cells - firstCells[count];
  }

  @Override
  protected void setComment(char[] buffer, int offset, int length) {}

  @Override
  protected void setEmpty() {}
}
