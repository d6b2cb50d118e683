package org.kithdb.internal.loader.importer;

import java.time.DateTimeException;
import org.jspecify.annotations.Nullable;
import org.kithdb.BulkWriter;
import org.kithdb.ReadTx;
import org.kithdb.internal.loader.bulk.Cell;
import org.kithdb.internal.loader.bulk.Line;
import org.kithdb.schema.Property;
import org.kithdb.schema.Type;

/** A column of some rows, converted to its property's type, with no object for a number. */
final class ValueVector {
  final Property property;
  final int column;
  private final CellReader reader;
  private final boolean[] present;
  private final long[] numbers;
  private final @Nullable Object[] objects;

  /** Converts the cells, and rejects the rows where that fails. */
  ValueVector(
      CheckedBatch rows, int[] group, int column, TableDraft.Field field, Property property) {
    this.property = property;
    this.column = column;
    reader = new CellReader(rows.layout, column, field);
    Type type = reader.type;
    boolean keepsDigits =
        !field.insisted && (type == Type.INT || type == Type.LONG || type == Type.DOUBLE);
    present = new boolean[group.length];
    numbers = new long[reader.givesNumbers() ? group.length : 0];
    objects = new Object[reader.givesNumbers() ? 0 : group.length];
    for (int i = 0; i < group.length; i++) {
      Cell cell = rows.cell(group[i], column);
      if (cell.isNull() || reader.isMissing(cell)) {
        continue;
      }
      if (keepsDigits && reader.losesDigits(cell)) {
        String cause =
            "a %s would not keep the digits of %s".formatted(type, Line.quote(cell.text()));
        rows.reject(
            group[i],
            column,
            cause,
            "To insist, use --type %s=%s".formatted(property.name(), type));
      }
      try {
        convert(cell, i);
      } catch (IllegalArgumentException | ArithmeticException | DateTimeException e) {
        boolean outOfRange = type == Type.DOUBLE && e instanceof ArithmeticException;
        String expected = outOfRange ? "a number within the range of a DOUBLE" : reader.expected();
        String cause = "expected %s but found %s".formatted(expected, Line.quote(cell.text()));
        rows.reject(group[i], column, cause, reader.remedy(cell));
      }
    }
  }

  /** A value as a message shows it. */
  static String show(@Nullable Object value) {
    return value instanceof String text ? Line.quote(text) : String.valueOf(value);
  }

  boolean isNull(int i) {
    return !present[i];
  }

  @Nullable Object get(int i) {
    if (!present[i]) {
      return null;
    }
    return reader.givesNumbers() ? reader.box(numbers[i]) : objects[i];
  }

  /** Writes each value to its row, if it has one. */
  void store(BulkWriter writer, int[] rows) {
    Type type = property.type();
    for (int i = 0; i < rows.length; i++) {
      if (present[i] && rows[i] != ReadTx.NONE) {
        switch (type) {
          case INT, DATE -> writer.setInt(property, rows[i], (int) numbers[i]);
          case LONG, DATETIME -> writer.setLong(property, rows[i], numbers[i]);
          default -> writer.set(property, rows[i], get(i));
        }
      }
    }
  }

  private void convert(Cell cell, int i) {
    if (reader.givesNumbers()) {
      numbers[i] = reader.number(cell);
      present[i] = true;
    } else {
      objects[i] = reader.object(cell);
      present[i] = objects[i] != null;
    }
  }
}
