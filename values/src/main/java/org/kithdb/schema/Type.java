package org.kithdb.schema;

import org.jspecify.annotations.NullMarked;

/** What a property holds, and the Java class of its values. Any property may be null. */
@NullMarked
public enum Type {
  /** A {@link Boolean}. */
  BOOLEAN,
  /** An {@link Integer}. */
  INT,
  /** A {@link Long}. An {@link Integer} is widened. */
  LONG,
  /** A {@link Double}. */
  DOUBLE,
  /** A {@link java.time.LocalDate}. */
  DATE,
  /**
   * An {@link java.time.Instant} or a {@code ZonedDateTime}, kept to the nanosecond and with its
   * zone. A {@code ZonedDateTime} in UTC of whole milliseconds reads back as an {@code Instant}, in
   * a property of any type.
   */
  DATETIME,
  /** A {@link String} of up to 64 MiB in UTF-8. */
  STRING,
  /**
   * A {@link java.util.List} of values of any of these types, nested up to 64 deep; or a {@code
   * byte[]} or {@code float[]}.
   */
  LIST,
  /**
   * A value of any of these types, which may differ from row to row. It may also be, as a list's
   * member may, a {@code LocalTime}, {@code OffsetTime}, {@code LocalDateTime}, {@link
   * org.kithdb.query.CalendarDuration} or {@link org.kithdb.query.Point}.
   */
  ANY
}
