package org.kithdb.internal.cypher.value;

import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetTime;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.kithdb.error.LimitException;
import org.kithdb.internal.catalog.Ids;
import org.kithdb.internal.cypher.ast.ValueType;
import org.kithdb.internal.cypher.graph.EdgeRef;
import org.kithdb.internal.cypher.graph.NodeRef;
import org.kithdb.internal.cypher.graph.PathRef;
import org.kithdb.internal.cypher.runtime.Budget;
import org.kithdb.internal.value.ValueKind;

/** The type and the text of a value. */
public final class Values {
  private Values() {}

  public static ValueType typeOf(@Nullable Object value) {
    return switch (value) {
      case null -> ValueType.NULL;
      case NodeRef _ -> ValueType.NODE;
      case EdgeRef _ -> ValueType.EDGE;
      case PathRef _ -> ValueType.PATH;
      case Map<?, ?> _ -> ValueType.MAP;
      default -> typeOfKind(ValueKind.of(value));
    };
  }

  private static ValueType typeOfKind(@Nullable ValueKind kind) {
    return switch (kind) {
      case BOOLEAN -> ValueType.BOOLEAN;
      case INT, LONG -> ValueType.INTEGER;
      case DOUBLE -> ValueType.FLOAT;
      case STRING -> ValueType.STRING;
      case LIST, BYTES, VECTOR -> ValueType.LIST;
      case POINT -> ValueType.POINT;
      case DATE, INSTANT, LOCAL_TIME, TIME, LOCAL_DATETIME, ZONED_DATETIME, DURATION ->
          ValueType.TEMPORAL;
      case null -> ValueType.ANY;
    };
  }

  /** A list, or any other value as a list of one. */
  public static List<?> asList(Object value) {
    return value instanceof List<?> list ? list : List.of(value);
  }

  /** A finite float without its fraction, where a count is needed. Any other value is unchanged. */
  public static Object truncated(Object value) {
    return value instanceof Double number && Double.isFinite(number)
        ? (Object) number.longValue()
        : value;
  }

  /** What {@code toString} gives, or null for a value that has no text. */
  public static @Nullable String text(Object value) {
    // The formatters write seconds that are zero, which java.time's own text leaves out.
    return switch (ValueKind.of(value)) {
      case BOOLEAN, INT, LONG, DOUBLE, STRING, DATE, INSTANT, DURATION, POINT -> value.toString();
      case LOCAL_TIME -> DateTimeFormatter.ISO_LOCAL_TIME.format((LocalTime) value);
      case TIME -> DateTimeFormatter.ISO_OFFSET_TIME.format((OffsetTime) value);
      case LOCAL_DATETIME -> DateTimeFormatter.ISO_LOCAL_DATE_TIME.format((LocalDateTime) value);
      case ZONED_DATETIME -> DateTimeFormatter.ISO_ZONED_DATE_TIME.format((ZonedDateTime) value);
      case LIST, BYTES, VECTOR -> null;
      case null -> null;
    };
  }

  /** The id of a node or an edge, and {@link Ids#NULL} for all else. */
  public static long idOf(@Nullable Object value) {
    return value instanceof NodeRef node
        ? node.id()
        : value instanceof EdgeRef edge ? edge.id() : Ids.NULL;
  }

  /** Checks that there is room for a string, before it is built. */
  public static void requireText(long length, Budget budget) {
    budget.require(Character.BYTES * length);
    if (length > Integer.MAX_VALUE / 4) {
      throw new LimitException(
          "A string can have at most %,d characters.".formatted(Integer.MAX_VALUE / 4));
    }
  }
}
