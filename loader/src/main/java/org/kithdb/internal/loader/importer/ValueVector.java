package org.kithdb.internal.loader.importer;

import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.kithdb.BulkWriter;
import org.kithdb.ReadTx;
import org.kithdb.internal.loader.bulk.Cell;
import org.kithdb.internal.loader.bulk.Line;
import org.kithdb.internal.loader.schema.FileOptions;
import org.kithdb.internal.loader.schema.JsonValues;
import org.kithdb.loader.DateOrder;
import org.kithdb.schema.Property;
import org.kithdb.schema.Type;

/** A column of some rows, converted to its property's type, with no object for a number. */
final class ValueVector {
  final Property property;
  final int column;

  private final Type type;
  private final Heading heading;
  private final boolean decimalComma;
  private final boolean dayFirst;
  private final boolean keepsDigits;
  private final boolean[] present;
  private final long[] numbers;
  private final @Nullable Object[] objects;

  /** Converts the cells, and rejects the rows where that fails. */
  ValueVector(
      CheckedBatch rows, int[] group, int column, TableDraft.Field field, Property property) {
    this.property = property;
    this.column = column;
    type = property.type();
    heading = rows.layout.headings.get(column);
    FileOptions given = rows.layout.part.options;
    decimalComma =
        !rows.layout.part.isJson()
            && Objects.requireNonNullElse(given.decimalComma(), field.decimalComma);
    dayFirst = given.dateOrder() == null ? field.dayFirst : given.dateOrder() == DateOrder.DMY;
    keepsDigits = !field.insisted && (type == Type.INT || type == Type.LONG || type == Type.DOUBLE);
    present = new boolean[group.length];
    numbers = new long[isNumber(type) ? group.length : 0];
    objects = new Object[isNumber(type) ? 0 : group.length];
    for (int i = 0; i < group.length; i++) {
      Cell cell = rows.cell(group[i], column);
      if (keepsDigits && !cell.isEmpty() && Numbers.losesDigits(cell, type == Type.DOUBLE)) {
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
        String expected = outOfRange ? "a number within the range of a DOUBLE" : expected();
        String cause = "expected %s but found %s".formatted(expected, Line.quote(cell.text()));
        rows.reject(group[i], column, cause, "Correct the cell, or use --skip-bad-rows");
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
    return isNumber(type) ? box(type, numbers[i]) : objects[i];
  }

  /** Writes each value to its row, if it has one. */
  void store(BulkWriter writer, int[] rows) {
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
    if (!isNumber(type)) {
      objects[i] = cell.isNull() ? null : object(cell);
      present[i] = objects[i] != null;
    } else if (!cell.isEmpty()) {
      numbers[i] = number(type, cell);
      present[i] = true;
    }
  }

  private long number(Type wanted, CharSequence text) {
    return switch (wanted) {
      case BOOLEAN -> flag(text);
      case INT -> Math.toIntExact(Numbers.whole(text, decimalComma));
      case LONG -> Numbers.whole(text, decimalComma);
      case DOUBLE -> Double.doubleToRawLongBits(Numbers.decimal(text, decimalComma));
      case DATETIME -> Times.requireMillis(text, dayFirst);
      case DATE -> {
        long millis = Times.requireMillis(text, dayFirst);
        if (millis % Times.DAY != 0) {
          throw new DateTimeException("Not a midnight");
        }
        yield Math.toIntExact(millis / Times.DAY);
      }
      case STRING, LIST, ANY -> throw new IllegalStateException(wanted + " is not a number");
    };
  }

  private static long flag(CharSequence text) {
    return switch (text.toString().toLowerCase(Locale.ROOT)) {
      case "true", "t", "yes", "y", "1" -> 1;
      case "false", "f", "no", "n", "0" -> 0;
      default -> throw new IllegalArgumentException();
    };
  }

  private @Nullable Object object(Cell cell) {
    String text = cell.text();
    if (type == Type.STRING) {
      return text;
    }
    if (type == Type.LIST) {
      boolean isJson = cell.form() == Cell.Form.JSON_VALUE || !heading.isArray();
      return isJson && text.startsWith("[") ? JsonValues.fromText(text) : items(text);
    }
    try {
      return cell.form() == Cell.Form.JSON_STRING ? text : JsonValues.fromText(text);
    } catch (IllegalArgumentException _) {
      return text;
    }
  }

  private List<Object> items(String text) {
    Type itemType = heading.isArray() ? Objects.requireNonNull(heading.type()) : Type.STRING;
    List<Object> items = new ArrayList<>();
    for (String item : text.isEmpty() ? new String[0] : text.split(";", -1)) {
      items.add(isNumber(itemType) ? box(itemType, number(itemType, item.strip())) : item);
    }
    return items;
  }

  private static boolean isNumber(Type type) {
    return type != Type.STRING && type != Type.LIST && type != Type.ANY;
  }

  private static Object box(Type type, long number) {
    return switch (type) {
      case BOOLEAN -> Boolean.valueOf(number != 0);
      case INT -> Integer.valueOf((int) number);
      case DOUBLE -> Double.valueOf(Double.longBitsToDouble(number));
      case DATE -> LocalDate.ofEpochDay(number);
      case DATETIME -> Instant.ofEpochMilli(number);
      default -> Long.valueOf(number);
    };
  }

  private String expected() {
    String order = dayFirst ? "31/01/2024" : "01/31/2024";
    return switch (type) {
      case BOOLEAN -> "true or false";
      case INT -> "a whole number of up to 32 bits";
      case LONG -> "a whole number of up to 64 bits";
      case DOUBLE -> decimalComma ? "a number such as 12,5" : "a number such as 12.5";
      case DATE -> "a date such as 2024-01-31 or " + order;
      case DATETIME -> "a time such as 2024-01-31T09:30:00Z or " + order + " 09:30";
      case STRING, LIST, ANY ->
          heading.isArray()
              ? heading.type() + " values between semicolons"
              : "a JSON array of values";
    };
  }
}
