package org.kithdb.internal.engine;

import java.util.concurrent.locks.LockSupport;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.kithdb.internal.catalog.Catalog;
import org.kithdb.internal.index.Searchers;
import org.kithdb.internal.store.Version;
import org.kithdb.internal.tx.Readers;

/** Closes a database under whatever is still using it, and frees its memory after them. */
final class Lifecycle {
  private static final long EVICTION_POLL_NANOS = 100_000_000;

  private final Catalog catalog;
  private final Readers readers;
  private final Writer writer;
  private final @Nullable Folder folder;
  private final @Nullable Checkpointer checkpointer;
  private final Searchers searchers;
  private final Housekeeper housekeeper;

  /**
   * Held by each check. One notices a close only between two tables, and until then the folder's
   * next owner must not rewrite the file that it is reading.
   */
  private final ReadWriteLock checks = new ReentrantReadWriteLock();

  private volatile @Nullable ParkableWriter lastOpenWrite;
  private volatile boolean closed;

  Lifecycle(
      Catalog catalog,
      Readers readers,
      Writer writer,
      @Nullable Folder folder,
      @Nullable Checkpointer checkpointer,
      Searchers searchers) {
    this.catalog = catalog;
    this.readers = readers;
    this.writer = writer;
    this.folder = folder;
    this.checkpointer = checkpointer;
    this.searchers = searchers;
    housekeeper = new Housekeeper(writer, checkpointer);
  }

  void requireOpen() {
    if (closed) {
      throw Version.refusal(Version.CLOSED);
    }
  }

  /** Notes the open transaction that has the turn. A parked one finds the close by itself. */
  void register(ParkableWriter write) {
    lastOpenWrite = write;
    if (closed) {
      write.abortAndWait(Version.CLOSED);
      throw Version.refusal(Version.CLOSED);
    }
  }

  /** Runs a check, during which the files stay locked. */
  <T> T keepingFiles(Supplier<T> check) {
    checks.readLock().lock();
    try {
      return check.get();
    } finally {
      checks.readLock().unlock();
    }
  }

  void close() {
    writer.requireNotLogThread();
    // Once for a transaction that this thread has left open, and again for one begun meanwhile.
    abortOpenWrite();
    writer.requireFreeToWait();
    synchronized (this) {
      if (closed) {
        return;
      }
      closed = true;
      abortOpenWrite();
      writer.takeTurn();
      writer.close();
      writer.giveTurn();
      housekeeper.close();
      searchers.close();
      readers.evict();
      checks.writeLock().lock();
      try {
        if (checkpointer != null) {
          checkpointer.close();
        } else if (folder != null) {
          folder.close();
        }
      } finally {
        checks.writeLock().unlock();
        releaseAfterReaders();
      }
    }
  }

  private void abortOpenWrite() {
    ParkableWriter open = lastOpenWrite;
    if (open != null) {
      open.abortAndWait(Version.CLOSED);
    }
  }

  /** A stopped reader may still be between two reads, so the memory stays until it has left. */
  private void releaseAfterReaders() {
    if (readers.evict()) {
      catalog.store().close();
      return;
    }
    Thread.startVirtualThread(
        () -> {
          while (!readers.evict()) {
            LockSupport.parkNanos(EVICTION_POLL_NANOS);
          }
          catalog.store().close();
        });
  }
}
