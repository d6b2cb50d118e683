package org.kithdb.internal.engine;

import java.nio.ByteBuffer;
import java.util.function.BooleanSupplier;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;
import org.kithdb.error.StorageException;
import org.kithdb.internal.catalog.Catalog;
import org.kithdb.internal.log.CommitLog;
import org.kithdb.internal.log.Completion;
import org.kithdb.internal.store.Store;
import org.kithdb.internal.store.Version;
import org.kithdb.internal.tx.Readers;
import org.kithdb.internal.tx.Redo;
import org.kithdb.internal.tx.Snapshot;
import org.kithdb.internal.tx.Workspace;
import org.kithdb.internal.tx.WriteTransaction;
import org.kithdb.internal.value.Encoder;

/**
 * The commit pipeline. One transaction at a time has the turn; it gives the turn up as soon as its
 * record is with the log, and the log's thread shows it to readers once it is durable.
 *
 * <pre>
 * commit 7   apply | append |....... sync .......| publish, acknowledge
 * commit 8                  | apply | append |...|....... sync .......| publish, acknowledge
 * commit 9                                   | apply | append |.......|   (with 8, or the next)
 * </pre>
 */
final class Writer implements CommitLog.Listener {
  /** For a caller that waits for the turn however long it takes. */
  static final BooleanSupplier PATIENT = () -> false;

  /** Looking at every reader's seat costs the readers, so it is not done for each commit. */
  private static final int TURNS_BETWEEN_RECLAIMS = 64;

  private final Catalog catalog;
  private final Store store;
  private final Readers readers;
  final Redo redo;
  private final long memoryLimit;
  private final Workspace workspace = new Workspace();
  final Turn turn = new Turn();

  private LongConsumer unloggedCommit = _ -> {};
  private volatile CommitLog log = new VolatileLog(this);

  private volatile Runnable guard = () -> {};
  private volatile long lastCommit;
  private volatile @Nullable StorageException failure;
  private boolean closed;
  private int turnsSinceReclaim;

  Writer(Catalog catalog, Readers readers, long memoryLimit) {
    this.catalog = catalog;
    this.readers = readers;
    this.memoryLimit = memoryLimit;
    store = catalog.store();
    redo = new Redo(catalog);
    lastCommit = readers.visible().commit();
  }

  /** Applies a commit from the log, before the database is open. */
  void replay(long commit, ByteBuffer record) {
    redo.replay(commit, record);
    readers.publish(new Snapshot(commit, finishCommit(commit)));
    reclaimIfDue();
  }

  /** As {@link #replay}, beside readers. A failure leaves the last commit, and ends all writing. */
  void follow(long commit, ByteBuffer record) {
    assert holdsTurn() && commit == lastCommit + 1;
    try {
      replay(commit, record);
    } catch (RuntimeException | Error e) {
      failure = new StorageException("Could not apply commit " + commit + ": " + e.getMessage(), e);
      store.rollback();
      catalog.rollback();
      throw e;
    }
  }

  /** Has {@code check} refuse the transactions that may not begin, by throwing. */
  void guardWith(Runnable check) {
    guard = check;
  }

  /** Throws unless a transaction may begin now. */
  void requireAdmitted() {
    guard.run();
  }

  void logTo(CommitLog opened) {
    log = opened;
  }

  /** The last commit that was applied, which may not be durable yet. */
  long lastCommit() {
    return lastCommit;
  }

  /** The newest commit whose declarations this thread may see. */
  long horizon() {
    return holdsTurn() ? Long.MAX_VALUE : readers.visible().commit();
  }

  /** Waits for the turn and starts a transaction, unless {@code givesUp} comes true first. */
  WriteTransaction begin(BooleanSupplier givesUp) {
    takeTurn(givesUp);
    try {
      requireAdmitted();
      requireWorking();
    } catch (RuntimeException refusal) {
      giveTurn();
      throw refusal;
    }
    return new WriteTransaction(catalog, lastCommit + 1, workspace, redo, memoryLimit);
  }

  private void requireWorking() {
    StorageException failed = failure;
    if (closed) {
      throw Version.refusal(Version.CLOSED);
    }
    if (failed != null) {
      throw new StorageException(String.valueOf(failed.getMessage()), failed.getCause());
    }
  }

  /**
   * Commits, or rolls back and throws. Returns the commit that must be durable before the caller
   * may act on what the transaction did or saw; {@code completion} is told when it is.
   */
  long commit(WriteTransaction tx, @Nullable Completion completion) {
    Encoder record = redo.record();
    boolean changed;
    try {
      tx.prepareCommit();
      // Only now, since preparing may add to the record.
      changed = record.length() > 0;
      if (changed && !redo.isDropped()) {
        log.append(tx.commit, record.array(), record.length(), tx, completion);
      }
    } catch (RuntimeException | Error e) {
      rollBack(tx);
      throw e;
    }
    if (redo.isDropped()) {
      return commitUnlogged(tx, completion);
    }
    long commit = changed ? tx.commit : lastCommit;
    try {
      finishCommit(commit);
    } finally {
      end(tx);
    }
    if (completion != null && !changed) {
      whenDurable(commit, completion);
    }
    return commit;
  }

  /**
   * Lets the running transaction drop a record that passes {@code longestRecord} bytes. Its commit
   * is then applied and given to {@code checkpoint}, which must make it durable or fail the log.
   */
  void allowUnlogged(int longestRecord, LongConsumer checkpoint) {
    redo.dropRecordPast(longestRecord);
    unloggedCommit = checkpoint;
  }

  private long commitUnlogged(WriteTransaction tx, @Nullable Completion completion) {
    try {
      finishCommit(tx.commit);
      unloggedCommit.accept(tx.commit);
      // An empty record, which no replay needs, takes the number and shows the commit to readers.
      log.append(tx.commit, new byte[0], 0, tx, completion);
    } finally {
      end(tx);
    }
    return tx.commit;
  }

  /** Undoes a transaction, and returns the last commit that it could have seen. */
  long rollBack(WriteTransaction tx) {
    long commit = lastCommit;
    try {
      long version = store.rollback();
      catalog.rollback();
      redo.rolledBack(tx.commit);
      // With nothing in flight the log publishes nothing, and the undone writes' history would
      // stay.
      if (readers.visible().commit() == commit) {
        readers.publish(new Snapshot(commit, version));
      }
    } finally {
      end(tx);
    }
    return commit;
  }

  void awaitDurable(long commit) {
    log.awaitDurable(commit);
  }

  void whenDurable(long commit, Completion completion) {
    log.whenDurable(commit, completion);
  }

  @Override
  public void durable(long commit, Object transaction) {
    readers.publish(((WriteTransaction) transaction).result());
  }

  /** Makes the database read-only. */
  @Override
  public void failed(StorageException e) {
    failure = e;
  }

  @Nullable StorageException failure() {
    return failure;
  }

  boolean hasFailed() {
    return failure != null;
  }

  /** Refuses all later transactions. For the holder of the turn. */
  void close() {
    closed = true;
  }

  /** Refuses a wait that could only end after this thread had gone on. */
  void requireFreeToWait() {
    if (holdsTurn()) {
      throw new IllegalStateException(
          "This thread is inside a write transaction, and would wait for itself. End that first.");
    }
    requireNotLogThread();
  }

  void requireNotLogThread() {
    if (isLogThread()) {
      throw new IllegalStateException(
          "An action attached to a commit runs on the log's thread, and must not block. Give it an"
              + " executor.");
    }
  }

  boolean isLogThread() {
    return log.isLogThread();
  }

  void takeTurn() {
    takeTurn(PATIENT);
  }

  private void takeTurn(BooleanSupplier givesUp) {
    if (turn.tryTake()) {
      return;
    }
    if (holdsTurn()) {
      requireFreeToWait();
    }
    if (!turn.take(givesUp)) {
      throw Version.refusal(Version.TIMED_OUT);
    }
  }

  void giveTurn() {
    turn.give();
  }

  /** Frees what no reader needs any more, unless a transaction is running, which will. */
  void reclaimIfIdle() {
    if (turn.tryTake()) {
      try {
        reclaim();
      } finally {
        turn.give();
      }
    }
  }

  /** For the holder of the turn. */
  void reclaim() {
    turnsSinceReclaim = 0;
    if (!closed) {
      store.reclaim(readers.oldestVersion());
    }
  }

  boolean holdsTurn() {
    return turn.isHeldByThisThread();
  }

  private long finishCommit(long commit) {
    lastCommit = commit;
    catalog.commit();
    redo.reset();
    return store.commit();
  }

  private void end(WriteTransaction tx) {
    try {
      tx.release();
      reclaimIfDue();
    } finally {
      giveTurn();
    }
  }

  private void reclaimIfDue() {
    if (++turnsSinceReclaim >= TURNS_BETWEEN_RECLAIMS || store.hasMuchToReclaim()) {
      reclaim();
    }
  }
}
