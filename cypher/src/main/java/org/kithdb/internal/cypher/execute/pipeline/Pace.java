package org.kithdb.internal.cypher.execute.pipeline;

import org.kithdb.internal.cypher.runtime.Tuning;

/**
 * What a pipeline's recent runs say about whether several threads are worth their cost. Threads
 * race on it harmlessly.
 */
final class Pace {
  /** After a run that one thread would have done as fast, so many more do not try several. */
  private static final int RUNS_ALONE = 32;

  private long recentNanos = Long.MAX_VALUE;
  private int runsAlone;

  boolean suggestsSharing(Tuning tuning) {
    if (runsAlone > 0 && tuning.nanosBeforeSharing() > 0) {
      runsAlone--;
      return false;
    }
    return recentNanos >= tuning.nanosBeforeSharing();
  }

  void ran(long nanos) {
    long recent = recentNanos;
    recentNanos = recent == Long.MAX_VALUE ? nanos : Math.max(nanos, recent / 2);
  }

  /** Where nearly every row is a group of its own, merging takes as long as the threads save. */
  void merged(int threads, long sharedNanos, long mergeNanos) {
    if (threads > 1 && 2 * mergeNanos > (threads - 1) * sharedNanos) {
      runsAlone = RUNS_ALONE;
    }
  }
}
