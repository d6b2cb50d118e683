package org.kithdb.loader.generator;

import java.time.Instant;

/** The network's three years, in milliseconds since 1970. The last tenth is the update streams. */
final class Timeline {
  static final long MINUTE = 60_000;
  static final long HOUR = 60 * MINUTE;
  static final long DAY = 24 * HOUR;

  static final long START = Instant.parse("2010-01-01T00:00:00Z").toEpochMilli();
  static final long END = Instant.parse("2013-01-01T00:00:00Z").toEpochMilli();
  static final long FIRST_UPDATE = START + (END - START) / 10 * 9;

  /** The least time between an event and one that depends on it, which the driver relies on. */
  static final long GAP = 10_000;

  private Timeline() {}

  /** Whether an event is in the graph to load, and not in a stream. */
  static boolean isLoaded(long time) {
    return time < FIRST_UPDATE;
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
