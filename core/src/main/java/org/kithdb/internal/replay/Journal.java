package org.kithdb.internal.replay;

import java.util.ArrayList;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;
import org.kithdb.ReadTx;
import org.kithdb.error.CancelledException;

/**
 * The steps that an open transaction has taken. It stops recording at a call that cannot be
 * repeated, or when it is too large, and can then not be replayed. For one thread at a time.
 */
public final class Journal implements AutoCloseable {
  private static final long MOST_IN_ALL = Runtime.getRuntime().maxMemory() / 8;
  static final long MOST_BYTES = Math.min(64 << 20, MOST_IN_ALL / 4);

  /** The memory of all journals in the process. */
  private static final AtomicLong held = new AtomicLong();

  private final long began = System.nanoTime();
  private final ArrayList<Step<?>> steps = new ArrayList<>();
  private boolean recording = true;
  private long bytes;
  private long replayNanos;

  /** How many of the first steps are pure. */
  private int leadingReads;

  private boolean hasOnlyRead = true;

  /** The last commit under which its steps are known to hold. */
  private long base = -1;

  /** Notes the commit that its first steps read, if they run on a snapshot. */
  public void startAt(long commit) {
    base = commit;
  }

  /** Runs a step and records it, also if it throws. */
  public <T extends @Nullable Object> T run(Step<T> step, ReadTx tx) {
    long start = System.nanoTime();
    try {
      return step.run(tx);
    } finally {
      replayNanos += System.nanoTime() - start;
      add(step);
    }
  }

  /** Records a check whose memory an earlier step has counted, and so never stops recording. */
  public void addCheck(Step<?> check) {
    if (recording) {
      steps.add(check);
    }
  }

  private void add(Step<?> step) {
    hasOnlyRead &= step.isPure();
    if (!recording) {
      return;
    }
    long size = Math.min(step.bytes(), MOST_BYTES + 1);
    bytes += size;
    if (held.addAndGet(size) > MOST_IN_ALL || bytes > MOST_BYTES) {
      close();
    } else {
      steps.add(step);
      leadingReads += hasOnlyRead ? 1 : 0;
    }
  }

  /**
   * Repeats the steps in a new transaction, and returns whether all gave their earlier answers.
   *
   * @param lastCommit the commit that {@code tx} follows
   * @param stopsAtDifference false only to show that the tests of isolation can fail
   */
  public boolean replay(ReadTx tx, long lastCommit, boolean stopsAtDifference) {
    boolean unchanged = lastCommit == base;
    if (!recording) {
      return unchanged && hasOnlyRead;
    }
    long start = System.nanoTime();
    for (int i = unchanged ? leadingReads : 0; i < steps.size(); i++) {
      if (!repeats(steps.get(i), tx) && stopsAtDifference) {
        return false;
      }
    }
    base = lastCommit;
    replayNanos = System.nanoTime() - start;
    return true;
  }

  private static boolean repeats(Step<?> step, ReadTx tx) {
    try {
      return step.repeat(tx);
    } catch (CancelledException stopped) {
      throw stopped;
    } catch (RuntimeException _) {
      // A refusal is a new answer, such as that another has taken a key meanwhile.
      return false;
    }
  }

  public boolean isRecording() {
    return recording;
  }

  /** How long a replay is likely to take. */
  public long replayNanos() {
    return replayNanos;
  }

  /** How long ago its transaction began. */
  public long ageNanos() {
    return System.nanoTime() - began;
  }

  /** Stops recording, and forgets the steps. */
  @Override
  public void close() {
    if (recording) {
      recording = false;
      held.addAndGet(-bytes);
      steps.clear();
      steps.trimToSize();
    }
  }
}
