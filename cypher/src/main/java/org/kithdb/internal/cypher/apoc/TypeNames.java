package org.kithdb.internal.cypher.apoc;

import static org.kithdb.internal.cypher.routine.Routine.lenient;

import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetTime;
import java.time.ZonedDateTime;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.kithdb.internal.cypher.graph.EdgeRef;
import org.kithdb.internal.cypher.routine.Invocation;
import org.kithdb.internal.cypher.routine.Routine;
import org.kithdb.internal.cypher.value.Values;
import org.kithdb.query.CalendarDuration;
import org.kithdb.query.EdgeValue;
import org.kithdb.query.NodeValue;

/** APOC's names for the types of values, and the functions that give them. */
public final class TypeNames {
  private TypeNames() {}

  static List<Routine> all() {
    return List.of(
        lenient("apoc.meta.cypher.type(value ANY) STRING", it -> withItems(it.get(0))),
        lenient(
            "apoc.meta.cypher.isType(value ANY, type STRING) BOOLEAN",
            it -> withItems(it.get(0)).equalsIgnoreCase(it.string(1))),
        lenient("apoc.meta.cypher.types(properties ANY) MAP", TypeNames::types));
  }

  /** A name such as {@code LOCAL_DATE_TIME}. Every list is {@code LIST}. */
  public static String of(@Nullable Object value) {
    return switch (value) {
      case LocalDate _ -> "DATE";
      case LocalTime _ -> "LOCAL_TIME";
      case OffsetTime _ -> "TIME";
      case LocalDateTime _ -> "LOCAL_DATE_TIME";
      case ZonedDateTime _ -> "DATE_TIME";
      case CalendarDuration _ -> "DURATION";
      case EdgeRef _, EdgeValue _ -> "RELATIONSHIP";
      case NodeValue _ -> "NODE";
      case null, default -> Values.typeOf(value).name();
    };
  }

  /** The one type of a list's items, or else {@code ANY}. */
  public static String ofItems(List<?> list) {
    List<String> types = list.stream().map(TypeNames::of).distinct().limit(2).toList();
    return types.size() == 1 ? types.getFirst() : "ANY";
  }

  private static String withItems(@Nullable Object value) {
    return value instanceof List<?> list ? "LIST OF " + ofItems(list) : of(value);
  }

  private static Map<?, ?> types(Invocation call) {
    Map<Object, String> types = new LinkedHashMap<>();
    Map<?, ?> properties = EntityFunctions.properties(call.get(0), call.graph);
    if (properties != null) {
      properties.forEach((key, value) -> types.put(key, withItems(value)));
    }
    return types;
  }
}
