package org.kithdb.internal.cypher.graph;

import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.kithdb.schema.Type;

/** Converts between the values that the store holds and Cypher's. */
public final class Stored {

  private Stored() {}

  /** Integers widen, and an instant becomes a time in UTC. */
  public static @Nullable Object toValue(@Nullable Object stored) {
    if (stored instanceof Integer number) {
      return number.longValue();
    }
    if (stored instanceof Instant instant) {
      return instant.atZone(ZoneOffset.UTC);
    }
    if (stored instanceof List<?> list) {
      return list.stream().<@Nullable Object>map(Stored::toValue).toList();
    }
    return stored;
  }

  /**
   * What to search an index for, so that it finds at least every row equal to {@code value}; or
   * null if only a scan can tell.
   */
  public static @Nullable Object toSearch(Object value, Type type) {
    return switch (value) {
      case Boolean _, Long _, Double _, String _, LocalDate _ -> value;
      case ZonedDateTime _ when type == Type.DATETIME || type == Type.ANY -> value;
      default -> null;
    };
  }
}
