package org.kithdb.internal.cypher.vector;

import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import org.jspecify.annotations.Nullable;
import org.kithdb.internal.catalog.Packing;
import org.kithdb.internal.cypher.graph.EdgeRef;
import org.kithdb.internal.cypher.graph.NodeRef;
import org.kithdb.internal.cypher.value.Values;

/** A type whose values fit a long, and how they do. */
public enum VectorType {
  BOOLEAN,
  INTEGER,
  /** Its bits. */
  FLOAT,
  /** Days since 1970. */
  DATE,
  /** Milliseconds since 1970, of a time in UTC. */
  DATETIME,
  /** A reference to a stored blob, so it can only be read from a column. */
  TEXT,
  /** A node's or an edge's. */
  ID;

  private static final int NANOS_IN_MILLI = 1_000_000;

  static @Nullable VectorType of(@Nullable Packing packing) {
    return switch (packing) {
      case BOOLEAN -> BOOLEAN;
      case INT, LONG -> INTEGER;
      case DOUBLE -> FLOAT;
      case DATE -> DATE;
      case DATETIME -> DATETIME;
      case STRING -> TEXT;
      case TAGGED -> null;
      case null -> null;
    };
  }

  /** The type that can {@link #unbox} a value with no loss, if there is one. */
  public static @Nullable VectorType of(@Nullable Object value) {
    return switch (value) {
      case Long _ -> INTEGER;
      case Double _ -> FLOAT;
      case Boolean _ -> BOOLEAN;
      case LocalDate _ -> DATE;
      case ZonedDateTime time when fitsMillis(time) -> DATETIME;
      case NodeRef _, EdgeRef _ -> ID;
      case null, default -> null;
    };
  }

  private static boolean fitsMillis(ZonedDateTime time) {
    return time.getZone().equals(ZoneOffset.UTC)
        && time.getNano() % NANOS_IN_MILLI == 0
        && Math.abs(time.toEpochSecond()) < Long.MAX_VALUE / 1000;
  }

  public long unbox(Object value) {
    return switch (this) {
      case BOOLEAN -> (Boolean) value ? 1 : 0;
      case INTEGER -> (Long) value;
      case FLOAT -> Double.doubleToRawLongBits((Double) value);
      case DATE -> ((LocalDate) value).toEpochDay();
      case DATETIME -> ((ZonedDateTime) value).toInstant().toEpochMilli();
      case ID -> Values.idOf(value);
      case TEXT -> throw new IllegalStateException("Only stored text has a reference.");
    };
  }

  /** Whether {@link #rank} keeps the whole value, so that {@link #fromRank} can restore it. */
  public boolean isRanked() {
    return this != TEXT && this != ID;
  }

  /** A number that sorts as the value does in ORDER BY, except that -0.0 comes before 0.0. */
  public long rank(long value) {
    return this == FLOAT ? rankOf(Double.longBitsToDouble(value)) : value;
  }

  /** As {@link #rank}, but the same for values that are equal. */
  public long order(long value) {
    return this == FLOAT ? rankOf(Double.longBitsToDouble(value) + 0.0) : value;
  }

  public static long rankOf(double number) {
    return flipIfNegative(Double.doubleToLongBits(number));
  }

  private static long flipIfNegative(long bits) {
    return bits ^ ((bits >> (Long.SIZE - 1)) & Long.MAX_VALUE);
  }

  public Object fromRank(long rank) {
    return switch (this) {
      case BOOLEAN -> Boolean.valueOf(rank != 0);
      case INTEGER -> Long.valueOf(rank);
      case FLOAT -> Double.valueOf(Double.longBitsToDouble(flipIfNegative(rank)));
      case DATE -> LocalDate.ofEpochDay(rank);
      case DATETIME -> Instant.ofEpochMilli(rank).atZone(ZoneOffset.UTC);
      case TEXT, ID -> throw new IllegalStateException(this + " has no rank.");
    };
  }

  boolean isNumber() {
    return this == INTEGER || this == FLOAT;
  }
}
