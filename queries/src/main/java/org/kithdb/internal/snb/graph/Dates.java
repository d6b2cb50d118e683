package org.kithdb.internal.snb.graph;

import java.time.LocalDate;

/** Arithmetic on milliseconds since 1970 that stops at the ends of time instead of wrapping. */
public final class Dates {
  public static final long DAY = 86_400_000;

  private Dates() {}

  /** The instant at which a day begins, in UTC. */
  public static long midnight(LocalDate day) {
    return Math.clamp(day.toEpochDay(), Long.MIN_VALUE / DAY, Long.MAX_VALUE / DAY) * DAY;
  }

  public static long justAfter(long date) {
    return date == Long.MAX_VALUE ? date : date + 1;
  }

  /** The first instant after a period; one of no days, or fewer, ends where it starts. */
  public static long endOfPeriod(long start, int days) {
    long end = start + Math.max(days, 0) * DAY;
    return end < start ? Long.MAX_VALUE : end;
  }
}
