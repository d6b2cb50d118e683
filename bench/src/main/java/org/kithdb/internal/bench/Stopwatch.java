package org.kithdb.internal.bench;

import java.nio.file.Path;
import org.kithdb.Database;

/** Times things once. */
public final class Stopwatch {
  private Stopwatch() {}

  /** How long {@code work} takes. */
  public static double seconds(Runnable work) {
    long start = System.nanoTime();
    work.run();
    return secondsSince(start);
  }

  /** Opens and closes a database, and times only the opening. */
  public static double secondsToOpen(Path folder) {
    long start = System.nanoTime();
    try (var _ = Database.open(folder)) {
      return secondsSince(start);
    }
  }

  /** The time since a reading of {@link System#nanoTime}. */
  public static double secondsSince(long startNanos) {
    return (System.nanoTime() - startNanos) / 1e9;
  }
}
