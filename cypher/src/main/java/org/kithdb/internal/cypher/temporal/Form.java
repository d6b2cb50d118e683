package org.kithdb.internal.cypher.temporal;

import java.time.Instant;
import java.time.temporal.Temporal;

/** The five types of point in time, by the parts that each has. */
enum Form {
  DATE("date", true, false, false, "2015-07-21"),
  LOCAL_TIME("localtime", false, true, false, "21:40:32.142"),
  TIME("time", false, true, true, "21:40:32.142+01:00"),
  LOCAL_DATE_TIME("localdatetime", true, true, false, "2015-07-21T21:40:32"),
  DATE_TIME("datetime", true, true, true, "2015-07-21T21:40:32+01:00");

  final String function;
  final boolean hasDate;
  final boolean hasTime;
  final boolean hasZone;
  final String example;

  Form(String function, boolean hasDate, boolean hasTime, boolean hasZone, String example) {
    this.function = function;
    this.hasDate = hasDate;
    this.hasTime = hasTime;
    this.hasZone = hasZone;
    this.example = example;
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
