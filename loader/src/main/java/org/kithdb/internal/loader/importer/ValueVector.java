package org.kithdb.internal.loader.importer;

import java.time.DateTimeException;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.Arrays;
import java.util.function.ObjIntConsumer;
import org.jspecify.annotations.Nullable;
import org.kithdb.BulkWriter;
import org.kithdb.ReadTx;
import org.kithdb.internal.loader.bulk.Cell;
import org.kithdb.internal.loader.bulk.Line;
import org.kithdb.schema.Property;
import org.kithdb.schema.Type;

/** A column of some rows, converted, with no object for a number and no room for an absent cell. */
final class ValueVector {
  final String name;
  final int column;

  private final CellReader reader;

  /** The places in the group that may have a value, ascending. The other arrays go by these. */
  private final int[] places;

  private final boolean isDense;
  private final boolean[] isNumber;
  private final long[] numbers;

  /** The values that no number stands for. Empty until there is one. */
  private @Nullable Object[] objects = {};

  /** Converts the cells, and rejects the rows where that fails. */
  ValueVector(CheckedBatch rows, int[] group, int[] places, int column, Field field) {
    this.name = field.name;
    this.column = column;
    this.places = places;
    isDense = places.length == group.length;
    reader = new CellReader(rows.layout, column, field);
    Type type = reader.type;
    boolean keepsDigits =
        !field.insisted && (type == Type.INT || type == Type.LONG || type == Type.DOUBLE);
    isNumber = new boolean[places.length];
    numbers = new long[reader.givesNumbers() ? places.length : 0];
    for (int at = 0; at < places.length; at++) {
      int row = group[places[at]];
      Cell cell = rows.cell(row, column);
      if (cell.isNull() || reader.isMissing(cell)) {
        continue;
      }
      boolean losesDigits = keepsDigits && reader.losesDigits(cell);
      if (losesDigits && !field.isLenient) {
        String cause =
            "a %s would not keep the digits of %s".formatted(type, Line.quote(cell.text()));
        rows.reject(row, column, cause, "To insist, use --type %s=%s".formatted(name, type));
      }
      try {
        if (field.isLenient && !reader.isDeclared()) {
          convertLeniently(cell, at, losesDigits);
        } else {
          convert(cell, at);
        }
      } catch (IllegalArgumentException | ArithmeticException | DateTimeException e) {
        boolean outOfRange = type == Type.DOUBLE && e instanceof ArithmeticException;
        String expected = outOfRange ? "a number within the range of a DOUBLE" : reader.expected();
        String cause = "expected %s but found %s".formatted(expected, Line.quote(cell.text()));
        rows.reject(row, column, cause, reader.remedy(cell));
      }
    }
  }

  /** A value as a message shows it. */
  static String show(@Nullable Object value) {
    return value instanceof String text ? Line.quote(text) : String.valueOf(value);
  }

  /** The value at a place in the group. */
  @Nullable Object get(int place) {
    int at = isDense ? place : Arrays.binarySearch(places, place);
    return at < 0 ? null : valueAt(at);
  }

  boolean isNull(int place) {
    return !(isDense && isNumber[place]) && get(place) == null;
  }

  /** Hands over each value with its row, if it has one. */
  void forEach(int[] rows, ObjIntConsumer<Object> action) {
    for (int at = 0; at < places.length; at++) {
      Object value = valueAt(at);
      if (value != null && rows[places[at]] != ReadTx.NONE) {
        action.accept(value, rows[places[at]]);
      }
    }
  }

  /** Writes each value to its row, if it has one. */
  void store(BulkWriter writer, Property property, int[] rows) {
    Type packed = property.type() == reader.type ? reader.type : Type.ANY;
    for (int at = 0; at < places.length; at++) {
      int row = rows[places[at]];
      if (row != ReadTx.NONE) {
        switch (isNumber[at] ? packed : Type.ANY) {
          case INT, DATE -> writer.setInt(property, row, (int) numbers[at]);
          case LONG, DATETIME -> writer.setLong(property, row, numbers[at]);
          default -> writer.set(property, row, valueAt(at));
        }
      }
    }
  }

  private @Nullable Object valueAt(int at) {
    if (isNumber[at]) {
      return reader.box(numbers[at]);
    }
    return objects.length == 0 ? null : objects[at];
  }

  private void convert(Cell cell, int at) {
    if (reader.type == Type.DATETIME) {
      putTime(at, reader.time(cell));
    } else if (reader.givesNumbers()) {
      putNumber(at, reader.number(cell));
    } else {
      put(at, reader.object(cell));
    }
  }

  private void convertLeniently(Cell cell, int at, boolean losesDigits) {
    try {
      if (losesDigits || reader.isPlainlyOther(cell)) {
        put(at, reader.asWritten(cell));
      } else {
        convert(cell, at);
      }
    } catch (IllegalArgumentException | ArithmeticException | DateTimeException _) {
      put(at, reader.asWritten(cell));
    }
  }

  private void putTime(int at, ZonedDateTime time) {
    if (time.getZone().equals(ZoneOffset.UTC)
        && time.getNano() % 1_000_000 == 0
        && Math.abs(time.getYear()) < 1_000_000) {
      putNumber(at, 1000 * time.toEpochSecond() + time.getNano() / 1_000_000);
    } else {
      put(at, CellReader.stored(time));
    }
  }

  private void putNumber(int at, long number) {
    numbers[at] = number;
    isNumber[at] = true;
  }

  private void put(int at, @Nullable Object value) {
    if (objects.length == 0) {
      objects = new Object[places.length];
    }
    objects[at] = value;
  }
}
