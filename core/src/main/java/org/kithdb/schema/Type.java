package org.kithdb.schema;

/** What a property holds, and the Java class of its values. Any property may be null. */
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
  /** An {@link java.time.Instant}, kept to the millisecond. */
  DATETIME,
  /** A {@link String} of up to 64 MiB in UTF-8. */
  STRING,
  /** A {@link java.util.List} of values of any of these types, nested up to 64 deep. */
  LIST,
  /** A value of any of these types, which may differ from row to row. */
  ANY
}
