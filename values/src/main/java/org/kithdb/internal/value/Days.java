package org.kithdb.internal.value;

import java.time.LocalDate;
import java.time.temporal.ChronoField;
import java.time.temporal.IsoFields;
import java.time.temporal.TemporalField;

/** Finds days as java.time does, but refuses those that it would carry into the next period. */
public final class Days {
  /** The week of 4 January is always the first of its year. */
  private static final int IN_FIRST_WEEK = 4;

  private Days() {}

  public static LocalDate ofWeek(int year, int week, int day) {
    return strictly(LocalDate.of(year, 1, IN_FIRST_WEEK), IsoFields.WEEK_OF_WEEK_BASED_YEAR, week)
        .with(ChronoField.DAY_OF_WEEK, day);
  }

  public static LocalDate strictly(LocalDate date, TemporalField field, long value) {
    return date.with(field, date.range(field).checkValidValue(value, field));
  }
}
