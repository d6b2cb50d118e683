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
import org.kithdb.internal.cypher.temporal.Temporals;

/** The type and the text of a value. */
public final class Values {
  private Values() {}

  public static ValueType typeOf(@Nullable Object value) {
    return switch (value) {
      case null -> ValueType.NULL;
      case Long _ -> ValueType.INTEGER;
      case String _ -> ValueType.STRING;
      case Double _ -> ValueType.FLOAT;
      case Boolean _ -> ValueType.BOOLEAN;
      case NodeRef _ -> ValueType.NODE;
      case EdgeRef _ -> ValueType.EDGE;
      case PathRef _ -> ValueType.PATH;
      case List<?> _ -> ValueType.LIST;
      case Map<?, ?> _ -> ValueType.MAP;
      default -> ValueType.TEMPORAL;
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
    return switch (value) {
      case String _, Long _, Double _, Boolean _ -> value.toString();
      case LocalTime it -> DateTimeFormatter.ISO_LOCAL_TIME.format(it);
      case OffsetTime it -> DateTimeFormatter.ISO_OFFSET_TIME.format(it);
      case LocalDateTime it -> DateTimeFormatter.ISO_LOCAL_DATE_TIME.format(it);
      case ZonedDateTime it -> DateTimeFormatter.ISO_ZONED_DATE_TIME.format(it);
      default -> Temporals.isTemporal(value) ? Temporals.text(value) : null;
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
