package org.kithdb.internal.loader.bulk;

import java.util.List;
import java.util.Objects;

/** A movable view of one cell of a {@link RowBatch}, without the spaces around it. */
public final class Cell implements CharSequence {
  /** How a cell was written. */
  public enum Form {
    /** With no quotes. A cell that a row lacks, or a JSON null, is plain and empty. */
    PLAIN,
    /** Between quotes, in CSV. */
    QUOTED,
    /** As a JSON string. */
    JSON_STRING,
    /** As any other JSON value, whose JSON text the cell holds. */
    JSON_VALUE
  }

  private final Records records;
  private final int firstRecord;
  private final List<String> nullTexts;
  private final char[] chars;
  private Form form = Form.PLAIN;
  private int cell;
  private int start;
  private int end;

  Cell(Records records, int firstRecord, List<String> nullTexts) {
    this.records = records;
    this.firstRecord = firstRecord;
    this.nullTexts = nullTexts;
    this.chars = records.chars();
  }

  /** Moves to a cell. */
  public Cell at(int row, int column) {
    cell = records.cell(firstRecord + row, column);
    if (cell < 0) {
      form = Form.PLAIN;
      end = start;
      return this;
    }

    form = records.form(cell);
    start = records.start(cell);
    end = records.end(cell);
    while (start < end && isSpace(chars[start])) {
      start++;
    }
    while (start < end && isSpace(chars[end - 1])) {
      end--;
    }
    if (form == Form.PLAIN && spellsNull()) {
      end = start;
    }
    return this;
  }

  /** How the cell was written. */
  public Form form() {
    return form;
  }

  /** Whether the cell holds nothing, not even an empty string. */
  public boolean isNull() {
    return start == end && form == Form.PLAIN;
  }

  /** The cell as a string, which keeps its spaces if it is quoted. */
  public String text() {
    return form == Form.PLAIN ? toString() : records.text(cell);
  }

  @Override
  public int length() {
    return end - start;
  }

  @Override
  public char charAt(int index) {
    return chars[start + Objects.checkIndex(index, end - start)];
  }

  @Override
  public String subSequence(int from, int to) {
    Objects.checkFromToIndex(from, to, length());
    return new String(chars, start + from, to - from);
  }

  @Override
  public String toString() {
    return subSequence(0, length());
  }

  /** MySQL and PostgreSQL write a null as {@code \N}, whatever the column's type. */
  private boolean spellsNull() {
    for (int i = 0; i < nullTexts.size(); i++) {
      if (nullTexts.get(i).contentEquals(this)) {
        return true;
      }
    }
    return length() == 2 && chars[start] == '\\' && chars[start + 1] == 'N';
  }

  private static boolean isSpace(char c) {
    return c == ' ' || c == '\t';
  }
}
