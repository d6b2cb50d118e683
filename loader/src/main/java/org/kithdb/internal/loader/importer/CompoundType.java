package org.kithdb.internal.loader.importer;

import java.util.List;
import java.util.Locale;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;
import org.kithdb.internal.value.Points;
import org.kithdb.internal.value.Values;
import org.kithdb.query.Point;

/** The types of Neo4j's headers whose values are made of several numbers. */
enum CompoundType {
  POINT("a point such as {x: 3, y: 4} or {latitude: 59.9, longitude: 10.7}"),
  POINTS("points such as {x: 3, y: 4} between semicolons"),
  BYTES("whole numbers from -128 to 127 between semicolons"),
  VECTOR("numbers that fit a float of 4 bytes, between semicolons");

  /** What a message says that a cell should have held. */
  final String expected;

  CompoundType(String expected) {
    this.expected = expected;
  }

  static @Nullable CompoundType named(String word, boolean isArray) {
    return switch (word.toLowerCase(Locale.ROOT) + (isArray ? "[]" : "")) {
      case "point" -> POINT;
      case "point[]" -> POINTS;
      case "byte[]" -> BYTES;
      case "float[]" -> VECTOR;
      default -> null;
    };
  }

  /**
   * The value of a cell's items, of which a point has one.
   *
   * @param crs the system of the points that name none
   * @param decimal reads a number as its file spells it
   * @throws IllegalArgumentException if an item is not of this type
   * @throws ArithmeticException if it is out of range
   */
  Object parse(List<String> items, Point.@Nullable Crs crs, ToDoubleFunction<String> decimal) {
    return switch (this) {
      case POINT -> Points.parse(items.getFirst(), crs);
      case POINTS -> items.stream().map(item -> Points.parse(item, crs)).toList();
      case BYTES -> {
        byte[] bytes = new byte[items.size()];
        for (int i = 0; i < bytes.length; i++) {
          bytes[i] = Byte.parseByte(items.get(i));
        }
        yield bytes;
      }
      case VECTOR -> {
        float[] floats = new float[items.size()];
        for (int i = 0; i < floats.length; i++) {
          floats[i] = Values.toFloat(decimal.applyAsDouble(items.get(i)));
        }
        yield floats;
      }
    };
  }
}
