package org.kithdb.internal.bench.storage;

import java.nio.file.Path;
import java.util.concurrent.locks.LockSupport;
import org.kithdb.Database;

/** Times things once. */
final class Stopwatch {
  private Stopwatch() {}

  static double seconds(Runnable work) {
    long start = System.nanoTime();
    work.run();
    return secondsSince(start);
  }

  /** Opens and closes a database, and times only the opening. */
  static double secondsToOpen(Path folder) {
    long start = System.nanoTime();
    try (var _ = Database.open(folder)) {
      return secondsSince(start);
    }
  }

  static double secondsSince(long startNanos) {
    return (System.nanoTime() - startNanos) / 1e9;
  }

  static void sleepUntil(long nanos) {
    for (long left; (left = nanos - System.nanoTime()) > 0; ) {
      LockSupport.parkNanos(left);
    }
  }
}
