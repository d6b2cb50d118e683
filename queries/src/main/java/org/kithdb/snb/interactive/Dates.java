package org.kithdb.snb.interactive;

/** Arithmetic on milliseconds since 1970 that stops at the ends of time instead of wrapping. */
final class Dates {
  static final long DAY = 86_400_000;

  private Dates() {}

  static long justAfter(long date) {
    return date == Long.MAX_VALUE ? date : date + 1;
  }

  /** The first instant after a period; one of no days, or fewer, ends where it starts. */
  static long endOfPeriod(long start, int days) {
    long end = start + Math.max(days, 0) * DAY;
    return end < start ? Long.MAX_VALUE : end;
  }
}
