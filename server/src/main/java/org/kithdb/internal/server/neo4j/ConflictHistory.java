package org.kithdb.internal.server.neo4j;

import java.time.Duration;
import java.util.concurrent.atomic.AtomicLongArray;

/**
 * The first statements of transactions that have lately lost a race to write. Their like take the
 * writer at once for a while, so that a retry cannot lose again. Two that share a slot only wait
 * more than they need to.
 */
public final class ConflictHistory {
  private static final int SLOTS = 4096;
  private static final long MEMORY_NANOS = Duration.ofMinutes(1).toNanos();

  private final long origin = System.nanoTime();
  private final AtomicLongArray until = new AtomicLongArray(SLOTS);

  void record(String statement) {
    until.set(slot(statement), now() + MEMORY_NANOS);
  }

  boolean includes(String statement) {
    return until.get(slot(statement)) > now();
  }

  private long now() {
    return System.nanoTime() - origin;
  }

  private static int slot(String statement) {
    return Math.floorMod(statement.hashCode(), SLOTS);
  }
}
