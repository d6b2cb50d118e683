package org.kithdb.internal.loader.importer;

import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.OffsetTime;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.util.Objects;
import org.kithdb.internal.value.IsoText;
import org.kithdb.internal.value.IsoText.Reading;
import org.kithdb.internal.value.ValueKind;
import org.kithdb.schema.Type;

/**
 * The temporal types of Neo4j's headers, whose cells are in the ISO 8601 forms that Cypher reads.
 */
enum TemporalType {
  DATE(Type.DATE, "2024-01-31"),
  DATETIME(Type.DATETIME, "2024-01-31T09:30:00Z"),
  LOCALDATETIME(Type.ANY, "2024-01-31T09:30:00"),
  LOCALTIME(Type.ANY, "09:30:00"),
  TIME(Type.ANY, "09:30:00+01:00"),
  DURATION(Type.ANY, "P1Y2M3DT4H5M6.5S");

  /** The type of a new property. Only {@code ANY} holds those that have no column of their own. */
  final Type stored;

  final String example;

  TemporalType(Type stored, String example) {
    this.stored = stored;
    this.example = example;
  }

  /**
   * The value that Cypher's function of this name makes of a text.
   *
   * @param zone that of a text which names none
   * @throws DateTimeException if it makes none
   */
  Object parse(String text, ZoneId zone) {
    return switch (this) {
      case DATE -> local(read(text, ValueKind.DATE)).toLocalDate();
      case DATETIME -> dateTime(text, zone);
      case LOCALDATETIME -> local(read(text, ValueKind.LOCAL_DATETIME));
      case LOCALTIME -> read(text, ValueKind.LOCAL_TIME).time();
      case TIME -> time(read(text, ValueKind.TIME), zone);
      case DURATION ->
          IsoText.IN_FILES
              .duration(text)
              .orElseThrow(() -> new DateTimeException("Not an ISO 8601 duration"));
    };
  }

  static ZonedDateTime dateTime(String text, ZoneId usual) {
    Reading read = read(text, ValueKind.ZONED_DATETIME);
    ZoneId zone = Objects.requireNonNullElse(read.zone(), usual);
    return read.offset() == null
        ? local(read).atZone(zone)
        : ZonedDateTime.ofStrict(local(read), read.offset(), zone);
  }

  private static OffsetTime time(Reading read, ZoneId usual) {
    return read.time()
        .atOffset(
            read.offset() != null ? read.offset() : usual.getRules().getOffset(Instant.now()));
  }

  private static LocalDateTime local(Reading read) {
    return Objects.requireNonNull(read.date()).atTime(read.time());
  }

  private static Reading read(String text, ValueKind kind) {
    return IsoText.IN_FILES
        .point(text, kind)
        .orElseThrow(() -> new DateTimeException("Not ISO 8601"));
  }
}
