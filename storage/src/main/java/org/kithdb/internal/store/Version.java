package org.kithdb.internal.store;

import org.kithdb.error.CancelledException;
import org.kithdb.error.ConflictException;

/**
 * What one reader sees. A version is a position in the {@link History}: the reader sees every write
 * before it and none from it on.
 *
 * <p>A negative version is older than every write, so it sends every read down the slow path, where
 * it is refused. That ends or cancels a reader, even from another thread, at no cost to the others.
 */
public class Version {
  /** The writer's version. */
  public static final long LATEST = Long.MAX_VALUE;

  public static final long ENDED = -1;
  public static final long CLOSED = -2;
  public static final long CANCELLED = -3;
  public static final long TIMED_OUT = -4;
  public static final long OUTDATED = -5;

  /** Not volatile: each read of a word passes a fence, and so loads this again. */
  public long version;

  public Version(long version) {
    this.version = version;
  }

  /** Throws if {@code version} stands for a reader that may read no more. */
  public static void requireLive(long version) {
    if (version < 0) {
      throw refusal(version);
    }
  }

  public static RuntimeException refusal(long version) {
    if (version == CANCELLED) {
      return new CancelledException("The transaction was cancelled, and changed nothing.");
    }
    if (version == TIMED_OUT) {
      return new CancelledException(
          "The transaction ran past its time limit, and changed nothing. Give it longer, or less"
              + " to do.");
    }
    if (version == OUTDATED) {
      return new ConflictException(
          "Another transaction has changed what this one read. Nothing was changed. Run it again.");
    }
    return new IllegalStateException(
        version == CLOSED
            ? "The database is closed."
            : "The transaction has ended. Use it, and its cursors, only while it is open.");
  }
}
