package org.kithdb.internal.engine;

import static org.kithdb.internal.checkpoint.PageImage.PAGE_BYTES;

import java.util.concurrent.locks.ReentrantLock;
import org.kithdb.Options;
import org.kithdb.error.StorageException;
import org.kithdb.internal.catalog.Catalog;
import org.kithdb.internal.checkpoint.Checkpoints;
import org.kithdb.internal.log.Log;
import org.kithdb.internal.log.LogPosition;
import org.kithdb.internal.store.Store;
import org.kithdb.internal.store.Version;

/**
 * Takes an open database's checkpoints, and drops the log before each.
 *
 * <p>A checkpoint stops the writer only to take an {@link Image}, and readers not at all. It is
 * published after the commits in it are durable in the log, so it never holds one that a crash
 * would have lost.
 */
final class Checkpointer {
  private final Folder folder;
  private final Checkpoints checkpoints;
  private final Catalog catalog;
  private final Store store;
  private final Writer writer;
  private final CheckpointPolicy policy;
  private final Log log;
  final RaftProgress raft;

  /** Taken before the writer's turn. */
  private final ReentrantLock lock = new ReentrantLock();

  private boolean closed;

  Checkpointer(Folder folder, Catalog catalog, Writer writer, Log log, Options options) {
    this.folder = folder;
    this.catalog = catalog;
    this.writer = writer;
    this.log = log;
    checkpoints = folder.checkpoints();
    store = catalog.store();
    raft = new RaftProgress(checkpoints.watermarks());
    policy = new CheckpointPolicy(checkpoints, store, writer, log, raft, options);
  }

  Folder folder() {
    return folder;
  }

  boolean isDue() {
    return policy.isDue();
  }

  /** Takes a checkpoint, if there has been a commit since the last, or it would free memory. */
  void checkpoint() {
    exclusively(
        () -> {
          if (policy.isBehind() || policy.canReturnMemory()) {
            writeBesideWriters();
          }
        });
  }

  void verifyFiles() {
    exclusively(checkpoints::verifyFiles);
  }

  /** Before a transaction: if memory is short, hands all of the graph's back to the data file. */
  void makeRoom() {
    if (policy.isShortOfMemory()) {
      exclusively(() -> withTurn(this::handBackEverything));
    }
  }

  private void handBackEverything() {
    writer.awaitDurable(writer.lastCommit());
    writer.reclaim();
    if (policy.isShortOfMemory()) {
      writeWithWriterStopped();
      handBack(true);
    }
  }

  private void writeBesideWriters() {
    LogPosition position;
    long commit;
    Image image;
    writer.takeTurn();
    try {
      position = log.position();
      checkpoints.setWatermarks(raft.applied);
      commit = writer.lastCommit();
      store.heap().clearNewlySpare();
      image = new Image(catalog);
    } finally {
      writer.giveTurn();
    }
    write(image, commit, commit, position);
    withTurn(() -> handBack(false));
  }

  private void writeWithWriterStopped() {
    writer.awaitDurable(writer.lastCommit());
    checkpoints.setWatermarks(raft.applied);
    write(new Image(catalog), writer.lastCommit(), writer.lastCommit(), log.position());
  }

  private void write(Image image, long commit, long lastLogged, LogPosition position) {
    long startNanos = System.nanoTime();
    long logBytes = policy.logBytes();
    try (image) {
      writer.awaitDurable(lastLogged);
      image.write(checkpoints, commit, position);
    } catch (StorageException e) {
      if (checkpoints.isBroken()) {
        writer.failed(
            new StorageException(
                e.getMessage() + " The database is read-only until it is reopened.", e));
      }
      throw e;
    }
    policy.taken(startNanos, logBytes);
    raft.checkpointed = checkpoints.watermarks();
    log.deleteBefore(position);
  }

  /**
   * Makes a commit durable that has been applied and not logged. For a thread that excluded other
   * checkpoints and then took the turn. If it fails, the graph in memory is ahead of its files for
   * good, so the log is failed too.
   */
  void commit(long commit) {
    assert lock.isHeldByCurrentThread() && writer.holdsTurn();
    try {
      write(new Image(catalog), commit, commit - 1, log.position());
      handBack(false);
    } catch (RuntimeException | Error e) {
      // A failure after the checkpoint was published leaves only tidying undone.
      if (checkpoints.commit() < commit) {
        var failure =
            new StorageException(
                e.getMessage() + " The database is read-only until it is reopened.", e);
        log.fail(failure);
        throw failure;
      }
    }
  }

  private void handBack(boolean hotToo) {
    if (checkpoints.canMap()) {
      store
          .heap()
          .handBack((long) checkpoints.pageCount() * PAGE_BYTES, hotToo, checkpoints::remap);
    }
  }

  /** Takes a last checkpoint and closes the files, once the writer has been closed. */
  void close() {
    lock.lock();
    try (folder;
        log) {
      closed = true;
      if (policy.isBehind() && !writer.hasFailed()) {
        writeLast();
      }
    } finally {
      lock.unlock();
    }
  }

  private void writeLast() {
    writer.awaitDurable(writer.lastCommit());
    try {
      withTurn(this::writeWithWriterStopped);
    } catch (StorageException e) {
      throw new StorageException(
          "Every commit is safe in the log, so do not repeat any. Only closing the database failed. "
              + e.getMessage(),
          e);
    }
  }

  /** Runs an action while no other checkpoint is taken. */
  void exclusively(Runnable action) {
    exclude();
    try {
      action.run();
    } finally {
      admit();
    }
  }

  /** Lets no other thread take a checkpoint until {@link #admit}. */
  void exclude() {
    writer.requireFreeToWait();
    lock.lock();
    if (closed) {
      lock.unlock();
      throw Version.refusal(Version.CLOSED);
    }
  }

  void admit() {
    lock.unlock();
  }

  private void withTurn(Runnable action) {
    writer.takeTurn();
    try {
      action.run();
    } finally {
      writer.giveTurn();
    }
  }
}
