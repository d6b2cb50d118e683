package org.kithdb.internal.snb.data.generator;

import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Locale;

/** The network's three years, in milliseconds since 1970. The last tenth is the update streams. */
final class Timeline {
  static final long MINUTE = 60_000;
  static final long HOUR = 60 * MINUTE;
  static final long DAY = 24 * HOUR;

  static final long START = Instant.parse("2010-01-01T00:00:00Z").toEpochMilli();
  static final long END = Instant.parse("2013-01-01T00:00:00Z").toEpochMilli();
  static final long FIRST_UPDATE = START + (END - START) / 10 * 9;

  /** Where the BI workload's initial snapshot ends and its daily batches begin. */
  static final long FIRST_BATCH = Instant.parse("2012-11-29T00:00:00Z").toEpochMilli();

  /** The least time between an event and one that depends on it, which the driver relies on. */
  static final long GAP = 10_000;

  private static final DateTimeFormatter DATE_TIME =
      DateTimeFormatter.ofPattern("uuuu-MM-dd'T'HH:mm:ss.SSSxxx", Locale.ROOT);

  private Timeline() {}

  /** Whether an event is in the graph to load, and not in a stream. */
  static boolean isLoaded(long time) {
    return time < FIRST_UPDATE;
  }

  static LocalDate date(long time) {
    return LocalDate.ofEpochDay(Math.floorDiv(time, DAY));
  }

  /** As the BI workload's files spell a time. */
  static String dateTime(long time) {
    return DATE_TIME.format(Instant.ofEpochMilli(time).atOffset(ZoneOffset.UTC));
  }

  static long midnightBefore(long time) {
    return Math.floorDiv(time, DAY) * DAY;
  }

  /** A time up to {@code longest} after a cause. Some are rounded up, so that sorts meet ties. */
  static long after(long cause, long longest, Dice dice) {
    long time = dice.early(cause + GAP, cause + GAP + longest);
    long grain = longest / 4;
    return dice.chance(0.1) ? Math.ceilDiv(time, grain) * grain : time;
  }

  /** A sparse id, with a coarse time above the lowest {@code bits}, as SNB's have. */
  static long id(long time, int bits, long serial) {
    long bucket = (time - START) / (64 * DAY);
    return (bucket << bits) | serial;
  }
}
