package org.kithdb.internal.cypher.graph;

import java.time.Instant;
import java.time.LocalDate;
import java.time.ZonedDateTime;
import java.time.temporal.ChronoUnit;
import org.jspecify.annotations.Nullable;
import org.kithdb.ReadTx;
import org.kithdb.schema.Property;
import org.kithdb.schema.Type;

/** Turns Cypher's values into what an index is searched for. */
public final class Stored {

  private Stored() {}

  /**
   * What to search an index for, or null if only a scan can tell. A zoned time becomes its
   * millisecond, and the search must go on to {@link #upperBound} to find it in every zone.
   */
  public static @Nullable Object toSearch(Object value, Type type) {
    return switch (value) {
      case Boolean _, Long _, Double _, String _, LocalDate _ -> value;
      case ZonedDateTime time when type == Type.DATETIME || type == Type.ANY ->
          time.toInstant().truncatedTo(ChronoUnit.MILLIS);
      default -> null;
    };
  }

  /** The end of a range that holds every value that {@link #toSearch} turns into {@code sought}. */
  public static Object upperBound(Object sought) {
    return sought instanceof Instant time ? time.plusMillis(1) : sought;
  }

  /** The start of that range, since a zone west of UTC sorts before the instant itself. */
  public static Object lowerBound(Object sought) {
    return sought instanceof Instant time ? time.minusMillis(1) : sought;
  }

  /** At least the rows of an indexed property that are equal to a value from {@link #toSearch}. */
  public static int[] candidates(ReadTx tx, Property property, Object sought) {
    return sought instanceof Instant
        ? tx.findBetween(property, lowerBound(sought), upperBound(sought))
        : tx.findAll(property, sought);
  }
}
