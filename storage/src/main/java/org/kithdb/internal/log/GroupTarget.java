package org.kithdb.internal.log;

/**
 * How large a group the log waits for, and for how long. A sync costs the cores as much as many
 * commits do, so it is worth a wait for those who are about to commit again.
 *
 * <p>Those are taken to be as many as were in flight when the last sync ended. So one writer alone
 * never waits, writers that each await their commit come to share one sync, and a stream of commits
 * gets groups as large as the time allows. When fewer come, the target falls at once.
 */
final class GroupTarget {
  private static final long LONGEST_WAIT_NANOS = 1_000_000;
  private static final int MOST_SYNCS_WAITED = 8;

  private int commits = 1;
  private long syncNanos;

  /** Notes a sync, with the commits that it made durable and those that came during it. */
  void synced(int durable, int waiting, long nanos) {
    commits = durable + waiting;
    syncNanos = nanos;
  }

  int commits() {
    return commits;
  }

  /** A few writers lose more by a wait than many do, since each has less to share it with. */
  long waitNanos() {
    return Math.min(LONGEST_WAIT_NANOS, syncNanos * Math.min(MOST_SYNCS_WAITED, commits) / 2);
  }
}
