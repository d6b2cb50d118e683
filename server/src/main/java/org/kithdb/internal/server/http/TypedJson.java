package org.kithdb.internal.server.http;

import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetTime;
import java.time.ZonedDateTime;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.kithdb.internal.binding.BindingException;
import org.kithdb.query.CalendarDuration;
import org.kithdb.query.Point;

/** Reads the Query API's typed values, each of which is {@code {"$type": …, "_value": …}}. */
final class TypedJson {
  static final String TYPE = "$type";
  static final String VALUE = "_value";

  /** Extended well-known text. */
  private static final Pattern POINT =
      Pattern.compile(
          "SRID=(\\d++); *+POINT(?: *+Z)? *+\\( *+([^ )]++) ++([^ )]++)(?: ++([^ )]++))? *+\\)");

  private TypedJson() {}

  /** The value of a parameter, from its plain JSON. */
  static @Nullable Object parameter(String name, @Nullable Object json) {
    try {
      return value(json);
    } catch (IllegalArgumentException | DateTimeException | ArithmeticException e) {
      throw new BindingException(
          "The parameter %.200s is not valid: %.300s.".formatted(name, e.getMessage()));
    }
  }

  private static @Nullable Object value(@Nullable Object json) {
    if (!(json instanceof Map<?, ?> typed && typed.get(TYPE) instanceof String type)) {
      throw new IllegalArgumentException(
          "in typed JSON, each value has the form {\"$type\": \"Integer\", \"_value\": \"7\"}");
    }
    Object content = typed.get(VALUE);
    return switch (content) {
      case null -> type.equals("Null") ? null : unfit(type);
      case String text -> parse(type, text);
      case Boolean flag when type.equals("Boolean") -> flag;
      case Long number when type.equals("Integer") -> number;
      case Number number when type.equals("Float") -> number.doubleValue();
      case List<?> list when type.equals("List") ->
          list.stream().<@Nullable Object>map(TypedJson::value).toList();
      case Map<?, ?> map when type.equals("Map") -> {
        Map<Object, @Nullable Object> members = new LinkedHashMap<>();
        map.forEach((key, member) -> members.put(key, value(member)));
        yield members;
      }
      default -> unfit(type);
    };
  }

  private static Object parse(String type, String text) {
    return switch (type) {
      case "String" -> text;
      case "Integer" -> Long.valueOf(text);
      case "Float" -> Double.valueOf(text);
      case "Base64" -> Base64.getDecoder().decode(text);
      case "Date" -> LocalDate.parse(text);
      case "LocalTime" -> LocalTime.parse(text);
      case "Time" -> OffsetTime.parse(text);
      case "LocalDateTime" -> LocalDateTime.parse(text);
      case "OffsetDateTime", "ZonedDateTime" -> ZonedDateTime.parse(text);
      case "Duration" -> CalendarDuration.parse(text);
      case "Point" -> point(text);
      default -> unfit(type);
    };
  }

  private static Point point(String text) {
    Matcher parts = POINT.matcher(text);
    if (!parts.matches()) {
      throw new IllegalArgumentException("a point has the form SRID=7203;POINT (1.0 2.0)");
    }
    return new Point(
        Point.Crs.of(Long.parseLong(parts.group(1))),
        Double.parseDouble(parts.group(2)),
        Double.parseDouble(parts.group(3)),
        parts.group(4) == null ? null : Double.valueOf(parts.group(4)));
  }

  private static Object unfit(String type) {
    throw new IllegalArgumentException(
        "no parameter can have the $type \"%.100s\" with such a _value".formatted(type));
  }
}
