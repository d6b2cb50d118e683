package org.kithdb.internal.snb.data.rows;

import java.time.DateTimeException;
import java.util.List;
import java.util.regex.Pattern;
import org.kithdb.BulkWriter;
import org.kithdb.internal.loader.bulk.RowBatch;
import org.kithdb.schema.Property;

/** Stores a column of a batch as a property of consecutive rows. */
final class Cells {
  private static final Pattern LIST_SEPARATOR = Pattern.compile(";");

  private Cells() {}

  static void store(Field.Value field, RowBatch batch, int column, BulkWriter writer, int first) {
    Property property = field.property();
    for (int row = 0; row < batch.size(); row++) {
      switch (property.type()) {
        case INT -> writer.setInt(property, first + row, batch.smallInteger(row, column));
        case LONG -> writer.setLong(property, first + row, batch.integer(row, column));
        case DATE -> writer.setInt(property, first + row, date(batch, row, column));
        case DATETIME -> writer.setLong(property, first + row, time(batch, row, column));
        case LIST -> writer.set(property, first + row, items(batch.text(row, column)));
        case STRING -> {
          if (!batch.isEmpty(row, column)) {
            writer.set(property, first + row, batch.text(row, column));
          }
        }
        case BOOLEAN, DOUBLE, ANY ->
            throw new IllegalArgumentException("Cannot read a " + property.type() + " column.");
      }
    }
  }

  static void store(Field.Choice field, RowBatch batch, int column, BulkWriter writer, int first) {
    for (int row = 0; row < batch.size(); row++) {
      writer.set(field.property(), first + row, choose(field.values(), batch, row, column));
    }
  }

  private static String choose(List<String> values, RowBatch batch, int row, int column) {
    return values.stream()
        .filter(batch.text(row, column)::equalsIgnoreCase)
        .findFirst()
        .orElseThrow(() -> batch.badCell(row, column, "one of " + String.join(", ", values)));
  }

  static List<String> items(String text) {
    return LIST_SEPARATOR.splitAsStream(text).filter(item -> !item.isEmpty()).toList();
  }

  /** A date, in days since 1970. */
  static int date(RowBatch batch, int row, int column) {
    try {
      return Dates.days(batch.text(row, column));
    } catch (DateTimeException | NumberFormatException e) {
      throw batch.badCell(
          row, column, "a date (1987-09-18, or its midnight in epoch milliseconds)");
    }
  }

  /** A time, in milliseconds since 1970. */
  static long time(RowBatch batch, int row, int column) {
    try {
      long plain = batch.plainNumber(row, column);
      return Dates.inRange(plain >= 0 ? plain : Dates.millis(batch.text(row, column)));
    } catch (DateTimeException | NumberFormatException e) {
      throw batch.badCell(
          row, column, "a time (2010-09-16T06:54:00.602+0000, or epoch milliseconds)");
    }
  }
}
