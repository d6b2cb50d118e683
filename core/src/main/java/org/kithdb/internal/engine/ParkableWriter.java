package org.kithdb.internal.engine;

import java.time.Duration;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.kithdb.error.CancelledException;
import org.kithdb.internal.replay.Journal;
import org.kithdb.internal.replay.Lineage;
import org.kithdb.internal.replay.Step;
import org.kithdb.internal.replay.StepwiseWriter;
import org.kithdb.internal.store.Version;
import org.kithdb.internal.tx.RowClaims;
import org.kithdb.internal.tx.WriteTransaction;

/**
 * A write transaction that stays open, and lets others write while it is idle.
 *
 * <pre>
 * this    step | step | idle ... parked .......................| replay, compare | step | commit
 * other               | asks ... | rolls this back | writes | commit |
 * </pre>
 *
 * It is parked only after it has been idle for as long as its replay will take. So the replays cost
 * no more in all than its caller's own pauses, however many steps it has. After a call that cannot
 * be repeated it is <em>pinned</em>, and keeps the turn to its end.
 *
 * <p>Every call holds the lock, so that another thread can park it or roll it back between two
 * calls, and never under one.
 */
final class ParkableWriter implements StepwiseWriter, Turn.Tenant {
  private static final long OPEN = 0;
  private static final long NOTHING_SEEN = -1;
  private static final long LEAST_WAIT_NANOS = 20_000;

  /** The credit that it starts with, so that a small one need keep nobody waiting at all. */
  private static final long FIRST_CREDIT_NANOS = 5_000_000;

  private static final int MOST_CLAIMED_ROWS = 1 << 20;

  private final OpenWriters host;
  private final Writer writer;
  private final Journal journal;
  private final RowClaims.Claimant rows;
  private final Lineage lineage;
  private final long patience;
  private final BooleanSupplier givesUp;
  private final ReentrantLock lock = new ReentrantLock();

  /** {@link #OPEN}, or the {@link Version} reason for which it takes no more calls. */
  private final AtomicLong outcome = new AtomicLong(OPEN);

  /** Null while it is parked, and once it has ended. */
  private volatile @Nullable WriteTransaction tx;

  /** When it may be parked, by {@link System#nanoTime}, if no call comes before. */
  private volatile long parkableAt = System.nanoTime();

  private @Nullable Deadline deadline;
  private boolean hasChanges;
  private long idleSince = System.nanoTime();

  /** The nanoseconds that it has been idle, less those that its replays have taken. */
  private long credit = FIRST_CREDIT_NANOS;

  /** The last commit that it could see when it last had the turn. */
  private long seen = NOTHING_SEEN;

  /** It starts parked. {@code patience} is how long it may be idle before its replay counts. */
  ParkableWriter(
      OpenWriters host, Journal journal, Lineage lineage, long patience, BooleanSupplier givesUp) {
    this.host = host;
    this.journal = journal;
    this.lineage = lineage;
    this.patience = patience;
    this.givesUp = givesUp;
    writer = host.writer;
    rows = writer.redo.newClaimant();
  }

  /** Waits for its first turn, and has it rolled back {@code limit} later. */
  void open(Duration limit) {
    deadline = call(_ -> new Deadline(limit, () -> abort(Version.TIMED_OUT)));
  }

  @Override
  public <T extends @Nullable Object> T run(Step<T> step) {
    // A step within a step would be repeated twice.
    return lock.isHeldByCurrentThread()
        ? pinned(step::run)
        : call(running -> journal.isRecording() ? journal.run(step, running) : step.run(running));
  }

  /** Makes a call that cannot be repeated. */
  <T extends @Nullable Object> T pinned(Function<? super WriteTransaction, T> call) {
    return call(
        running -> {
          pin();
          return call.apply(running);
        });
  }

  /** Takes a step that needs no turn, since it only reads what earlier ones have left. */
  <T extends @Nullable Object> T recall(Supplier<T> read, Function<T, Step<?>> check) {
    lock.lock();
    try {
      T answer = read.get();
      journal.addCheck(check.apply(answer));
      return answer;
    } finally {
      lock.unlock();
    }
  }

  /** Keeps the turn from now on. For a call that is running. */
  void pin() {
    assert lock.isHeldByCurrentThread() && tx != null;
    if (journal.isRecording()) {
      giveUpReplay();
    }
  }

  private void giveUpReplay() {
    journal.close();
    rows.release();
  }

  /** Whether its calls may yet be repeated. For its caller. */
  boolean isParkable() {
    return journal.isRecording();
  }

  boolean isOpen() {
    return outcome.get() == OPEN;
  }

  private <T extends @Nullable Object> T call(Function<? super WriteTransaction, T> call) {
    lock.lock();
    try {
      credit += journal.isRecording() ? System.nanoTime() - idleSince : 0;
      return call.apply(resume());
    } catch (RuntimeException | Error e) {
      WriteTransaction running = tx;
      if (running != null && (running.version < 0 || !isOpen())) {
        // An owner who is told that it has stopped must be free to begin another.
        end(running.version < 0 ? running.version : Version.ENDED);
      }
      throw e;
    } finally {
      if (lock.getHoldCount() == 1) {
        idle();
      }
      lock.unlock();
    }
  }

  private WriteTransaction resume() {
    requireOpen();
    WriteTransaction running = tx;
    if (running != null) {
      writer.turn.moveTo(Thread.currentThread());
      return running;
    }
    running = begin();
    boolean holds;
    try {
      host.admit(this);
      requireOpen();
      writer.redo.takeRowsAs(rows);
      holds = journal.replay(running, running.commit - 1, host.validates);
      credit -= journal.replayNanos();
    } catch (RuntimeException | Error e) {
      end(Version.CANCELLED);
      throw e;
    }
    if (!holds) {
      host.losses.lost(lineage, patience, journal.ageNanos());
      end(Version.OUTDATED);
      // The next try may start on a snapshot, which must show what this one lost to.
      writer.awaitDurable(seen);
      throw Version.refusal(outcome.get());
    }
    return running;
  }

  private WriteTransaction begin() {
    try {
      WriteTransaction begun = host.begin(() -> !isOpen() || givesUp.getAsBoolean());
      tx = begun;
      writer.turn.letTo(this);
      return begun;
    } catch (CancelledException _) {
      end(Version.TIMED_OUT);
      throw Version.refusal(outcome.get());
    }
  }

  private void idle() {
    WriteTransaction running = tx;
    if (running == null) {
      return;
    }
    if (rows.size() > MOST_CLAIMED_ROWS || !journal.isRecording()) {
      giveUpReplay();
      return;
    }
    long wait = patience + Math.max(0, journal.replayNanos() - credit);
    idleSince = System.nanoTime();
    parkableAt = idleSince + wait;

    writer.turn.moveTo(null);
    if (wait == 0 && isAwaited()) {
      park(running);
    }
  }

  private void park(WriteTransaction running) {
    if (running.version < 0) {
      end(running.version);
    } else {
      hasChanges = writer.redo.record().length() > 0;
      rows.claim();
      rollBack(running);
    }
  }

  @Override
  public long yieldIfIdle() {
    long wait = parkableAt - System.nanoTime();
    if (wait > 0 || !lock.tryLock()) {
      // The longer that a call has run, the longer its replay will take.
      return Math.max(LEAST_WAIT_NANOS, wait > 0 ? wait : -wait / 2);
    }
    try {
      WriteTransaction running = tx;
      if (running != null && !journal.isRecording()) {
        return Long.MAX_VALUE;
      }
      if (running != null && parkableAt - System.nanoTime() <= 0) {
        park(running);
      }
      return 0;
    } finally {
      lock.unlock();
    }
  }

  @Override
  public boolean isAwaited() {
    return writer.turn.isAwaited();
  }

  @Override
  public void commit() {
    writer.requireNotLogThread();
    writer.awaitDurable(handToLog());
    host.losses.committed(lineage, journal.ageNanos());
  }

  private long handToLog() {
    lock.lock();
    try {
      if (tx == null && seen != NOTHING_SEEN && !hasChanges) {
        // It has only read, and takes its place in the order where it last had the turn.
        requireOpen();
        end(Version.ENDED);
        return seen;
      }
      return call(
          running -> {
            tx = null;
            try {
              return writer.commit(running, null);
            } finally {
              end(running.version < 0 ? running.version : Version.ENDED);
            }
          });
    } finally {
      lock.unlock();
    }
  }

  @Override
  public void close() {
    long commit;
    lock.lock();
    try {
      end(Version.ENDED);
      commit = seen;
      seen = NOTHING_SEEN;
    } finally {
      lock.unlock();
    }
    if (commit != NOTHING_SEEN && outcome.get() == Version.ENDED && !writer.isLogThread()) {
      writer.awaitDurable(commit);
    }
  }

  void cancel() {
    if (writer.holdsTurn() && !lock.isHeldByCurrentThread()) {
      abortAndWait(Version.CANCELLED);
    } else {
      abort(Version.CANCELLED);
    }
  }

  /** Stops the transaction, and rolls it back as soon as any call has returned. From any thread. */
  private void abort(long reason) {
    stop(reason);
    Thread.startVirtualThread(() -> abortAndWait(reason));
  }

  /** As {@link #abort}, but returns only when it no longer has the turn. */
  void abortAndWait(long reason) {
    stop(reason);
    lock.lock();
    try {
      end(reason);
    } finally {
      lock.unlock();
    }
  }

  private void stop(long reason) {
    outcome.compareAndSet(OPEN, reason);
    WriteTransaction running = tx;
    if (running != null) {
      running.stop(reason);
    }
  }

  private void end(long reason) {
    outcome.compareAndSet(OPEN, reason);
    if (deadline != null) {
      deadline.close();
    }
    giveUpReplay();
    WriteTransaction running = tx;
    if (running != null) {
      rollBack(running);
    }
  }

  private void rollBack(WriteTransaction running) {
    tx = null;
    seen = writer.rollBack(running);
  }

  private void requireOpen() {
    if (!isOpen()) {
      throw Version.refusal(outcome.get());
    }
  }
}
