package org.kithdb.internal.engine;

import static org.kithdb.internal.checkpoint.PageImage.PAGE_BYTES;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Supplier;
import org.kithdb.Durability;
import org.kithdb.Options;
import org.kithdb.error.StorageException;
import org.kithdb.internal.catalog.Catalog;
import org.kithdb.internal.checkpoint.Checkpoints;
import org.kithdb.internal.disk.Disk;
import org.kithdb.internal.log.Log;
import org.kithdb.internal.log.LogPosition;
import org.kithdb.internal.store.Store;
import org.kithdb.internal.store.Version;

/**
 * Keeps an open database's files: replays the log, and takes checkpoints so that it stays short.
 *
 * <p>A checkpoint stops the writer only to take an {@link Image}, and readers not at all. It is
 * published after the commits in it are durable in the log, so it never holds one that a crash
 * would have lost.
 */
final class Checkpointer {
  /**
   * A series of large transactions reuses its spare memory, which would be costly to fault back in.
   */
  private static final long SPARE_KEPT_NANOS = TimeUnit.SECONDS.toNanos(30);

  private final Folder folder;
  private final Checkpoints checkpoints;
  private final Catalog catalog;
  private final Store store;
  private final Writer writer;
  private final Options options;
  private final Log log;

  /** Taken before the writer's turn. */
  private final ReentrantLock lock = new ReentrantLock();

  private volatile long lastNanos = System.nanoTime();
  private volatile long logBytesAtLast;
  private boolean closed;

  /** Recovers: applies the log after the checkpoint that {@code catalog} was restored from. */
  Checkpointer(Folder folder, Catalog catalog, Writer writer, Options options) {
    this.folder = folder;
    this.catalog = catalog;
    this.writer = writer;
    this.options = options;
    checkpoints = folder.checkpoints();
    store = catalog.store();
    Log.Tail tail =
        Log.replay(
            folder.disk(),
            checkpoints.identity(),
            checkpoints.logPosition(),
            checkpoints.commit(),
            writer::replay);
    folder.disk().announceOwner();
    boolean sync = options.durability() == Durability.SYNCED;
    log = Log.open(folder.disk(), checkpoints.identity(), tail, sync, writer);
    writer.logTo(log);
    if (isBehind()) {
      // Or a database that keeps being killed would replay a longer log each time.
      lastNanos = System.nanoTime() - options.checkpointInterval().toNanos();
    }
  }

  Optional<Path> path() {
    return Backup.pathOf(folder.disk());
  }

  long diskBytes() {
    return folder.disk().bytes();
  }

  boolean isDue() {
    boolean logIsLong =
        log.bytesWritten() - logBytesAtLast >= options.checkpointLogBytes()
            || System.nanoTime() - lastNanos >= options.checkpointInterval().toNanos();
    boolean hasIdleMemory =
        canReturnMemory()
            && store.heap().spareNanos()
                >= Math.min(SPARE_KEPT_NANOS, options.checkpointInterval().toNanos());
    return !writer.hasFailed() && ((isBehind() && logIsLong) || hasIdleMemory);
  }

  /** Takes a checkpoint, if there has been a commit since the last, or it would free memory. */
  void checkpoint() {
    exclusively(
        () -> {
          if (isBehind() || canReturnMemory()) {
            writeBesideWriters();
          }
        });
  }

  /** Takes a checkpoint and copies it. Other checkpoints wait, and so do writers that need one. */
  void backup(Supplier<Disk> target) {
    exclusively(
        () -> {
          Disk disk = target.get();
          try (var _ = Folder.lockEmpty(disk)) {
            checkpoint();
            Backup.write(folder, disk);
          } catch (IOException e) {
            throw Folder.notUnlocked(disk, e);
          }
        });
  }

  void verifyFiles() {
    exclusively(checkpoints::verifyFiles);
  }

  /** Before a transaction: if memory is short, hands all of the graph's back to the data file. */
  void makeRoom() {
    if (isShortOfMemory()) {
      exclusively(() -> withTurn(this::handBackEverything));
    }
  }

  private boolean isShortOfMemory() {
    // History that old readers hold cannot be handed back, and is no reason to keep trying.
    return store.memoryBytes() > options.memoryLimit() / 4 * 3
        && store.heap().pages().privateBytes() > options.memoryLimit() / 8
        && checkpoints.canMap();
  }

  private void handBackEverything() {
    writer.awaitDurable(writer.lastCommit());
    writer.reclaim();
    if (isShortOfMemory()) {
      writeWithWriterStopped();
      handBack(true);
    }
  }

  private boolean canReturnMemory() {
    return store.heap().hasNewlySpare() && checkpoints.canMap();
  }

  private boolean isBehind() {
    return writer.lastCommit() > checkpoints.commit();
  }

  private void writeBesideWriters() {
    LogPosition position;
    long commit;
    Image image;
    writer.takeTurn();
    try {
      position = log.position();
      commit = writer.lastCommit();
      store.heap().clearNewlySpare();
      image = new Image(catalog);
    } finally {
      writer.giveTurn();
    }
    write(image, commit, position);
    withTurn(() -> handBack(false));
  }

  private void writeWithWriterStopped() {
    writer.awaitDurable(writer.lastCommit());
    write(new Image(catalog), writer.lastCommit(), log.position());
  }

  private void write(Image image, long commit, LogPosition position) {
    long startNanos = System.nanoTime();
    long logBytes = log.bytesWritten();
    try (image) {
      writer.awaitDurable(commit);
      image.write(checkpoints, commit, position);
    } catch (StorageException e) {
      if (checkpoints.isBroken()) {
        writer.failed(
            new StorageException(
                e.getMessage() + " The database is read-only until it is reopened.", e));
      }
      throw e;
    }
    lastNanos = startNanos;
    logBytesAtLast = logBytes;
    log.deleteBefore(position);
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
      if (isBehind() && !writer.hasFailed()) {
        withTurn(this::writeWithWriterStopped);
      }
    } finally {
      lock.unlock();
    }
  }

  private void exclusively(Runnable action) {
    writer.requireFreeToWait();
    lock.lock();
    try {
      if (closed) {
        throw Version.refusal(Version.CLOSED);
      }
      action.run();
    } finally {
      lock.unlock();
    }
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
