package org.kithdb.internal.cypher.temporal;

import java.time.Instant;
import java.time.temporal.Temporal;
import org.kithdb.internal.value.IsoText;
import org.kithdb.internal.value.ValueKind;

/** The five types of point in time, by the parts that each has. */
enum Form {
  DATE(ValueKind.DATE, "date", true, false, false, "2015-07-21"),
  LOCAL_TIME(ValueKind.LOCAL_TIME, "localtime", false, true, false, "21:40:32.142"),
  TIME(ValueKind.TIME, "time", false, true, true, "21:40:32.142+01:00"),
  LOCAL_DATE_TIME(
      ValueKind.LOCAL_DATETIME, "localdatetime", true, true, false, "2015-07-21T21:40:32"),
  DATE_TIME(ValueKind.ZONED_DATETIME, "datetime", true, true, true, "2015-07-21T21:40:32+01:00");

  private final ValueKind kind;
  final String function;
  final boolean hasDate;
  final boolean hasTime;
  final boolean hasZone;
  final String example;

  Form(
      ValueKind kind,
      String function,
      boolean hasDate,
      boolean hasTime,
      boolean hasZone,
      String example) {
    this.kind = kind;
    this.function = function;
    this.hasDate = hasDate;
    this.hasTime = hasTime;
    this.hasZone = hasZone;
    this.example = example;
  }

  Parts parse(String text) {
    IsoText.Reading read =
        IsoText.IN_QUERIES
            .point(text, kind)
            .orElseThrow(
                () ->
                    Mistakes.value(
                        "%s() cannot read %s. Write it like '%s'."
                            .formatted(function, Mistakes.describe(text), example)));
    var parts = new Parts(read.date(), hasTime ? read.time() : null, read.zone(), read.offset());
    if (hasDate && read.offset() != null && !parts.zoned().getOffset().equals(read.offset())) {
      throw Mistakes.value(
          "%s gives an offset that its zone does not have at that time. Leave one of the two out."
              .formatted(Mistakes.describe(text)));
    }
    return parts;
  }

  /**
   * Drops the parts that it has no use for. The zone defaults to UTC, and beside a date the time
   * defaults to midnight.
   *
   * @param now says which offset a named zone has, when there is no date to say it
   */
  Temporal of(Parts parts, Instant now) {
    return switch (this) {
      case DATE -> parts.requireDate();
      case LOCAL_TIME -> parts.requireTime();
      case TIME -> parts.requireTime().atOffset(parts.offsetAt(now));
      case LOCAL_DATE_TIME -> parts.local();
      case DATE_TIME -> parts.zoned();
    };
  }
}
