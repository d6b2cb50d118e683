package org.kithdb.internal.engine;

import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.LockSupport;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.kithdb.CheckReport;
import org.kithdb.Database;
import org.kithdb.Footprint;
import org.kithdb.OpenReadTx;
import org.kithdb.OpenWriteTx;
import org.kithdb.Options;
import org.kithdb.ReadTx;
import org.kithdb.WriteTx;
import org.kithdb.error.KithException;
import org.kithdb.error.StorageException;
import org.kithdb.internal.catalog.Catalog;
import org.kithdb.internal.catalog.SchemaView;
import org.kithdb.internal.disk.Disk;
import org.kithdb.internal.disk.LocalDisk;
import org.kithdb.internal.store.Store;
import org.kithdb.internal.store.Version;
import org.kithdb.internal.tx.OpenReadTransaction;
import org.kithdb.internal.tx.ReadTransaction;
import org.kithdb.internal.tx.Readers;
import org.kithdb.internal.tx.Snapshot;
import org.kithdb.internal.tx.WriteTransaction;
import org.kithdb.procedure.PreparedProcedure;
import org.kithdb.procedure.Procedure;
import org.kithdb.schema.Schema;

/** An open database. */
final class Engine implements Database {
  private static final Duration OPEN_WRITE_LIMIT = Duration.ofMinutes(1);
  private static final long EVICTION_POLL_NANOS = 100_000_000;

  private final Catalog catalog;
  private final Readers readers;
  private final Writer writer;
  private final @Nullable Checkpointer checkpointer;
  private final Housekeeper housekeeper;

  /**
   * Held by each check. One notices a close only between two tables, and until then the folder's
   * next owner must not rewrite the file that it is reading.
   */
  private final ReadWriteLock checks = new ReentrantReadWriteLock();

  private volatile @Nullable WriteGuard lastOpenWrite;
  private volatile boolean closed;

  /** Opens the database in a folder, which is closed if that fails, or one in memory. */
  static Engine open(@Nullable Folder folder, Options options) {
    Catalog catalog = null;
    try {
      catalog = new Catalog(new Store(options.sizeLimit(), false));
      return new Engine(catalog, folder, options);
    } catch (RuntimeException | Error e) {
      try (folder) {
        if (catalog != null) {
          release(catalog);
        }
        throw e;
      }
    }
  }

  private Engine(Catalog catalog, @Nullable Folder folder, Options options) {
    this.catalog = catalog;
    if (folder != null && folder.isNew()) {
      try (var empty = new Image(catalog)) {
        empty.write(folder.checkpoints(), 0, folder.checkpoints().logPosition());
      }
    } else if (folder != null) {
      Image.restore(folder.checkpoints(), catalog, options);
    }
    long commit = folder == null ? 0 : folder.checkpoints().commit();
    readers =
        new Readers(catalog, new Snapshot(commit, catalog.store().now()), options.scanThreads());
    writer = new Writer(catalog, readers, options.memoryLimit());
    checkpointer = folder == null ? null : new Checkpointer(folder, catalog, writer, options);
    catalog.setHorizon(writer::horizon);
    housekeeper = new Housekeeper(writer, checkpointer);
  }

  @Override
  public Schema schema() {
    requireOpen();
    return new SchemaView(catalog, catalog::horizon);
  }

  @Override
  public <T extends @Nullable Object> T read(Function<? super ReadTx, T> work) {
    ReadTransaction tx = beginReading();
    try {
      return work.apply(tx);
    } finally {
      tx.end();
    }
  }

  ReadTransaction beginReading() {
    return readers.begin();
  }

  @Override
  public <T extends @Nullable Object> T write(Function<? super WriteTx, T> work) {
    writer.requireFreeToWait();
    WriteTransaction tx = beginWriting();
    T result;
    try {
      result = work.apply(tx);
    } catch (Throwable e) {
      // The failure may tell of a commit, such as one that took a key, which must then hold.
      writer.awaitDurable(writer.rollBack(tx));
      throw e;
    }
    writer.awaitDurable(writer.commit(tx, null));
    return result;
  }

  @Override
  public <T extends @Nullable Object> T read(Duration limit, Function<? super ReadTx, T> work) {
    Deadline.requirePositive(limit);
    return read(tx -> within(limit, tx, work));
  }

  @Override
  public <T extends @Nullable Object> T write(Duration limit, Function<? super WriteTx, T> work) {
    Deadline.requirePositive(limit);
    return write(tx -> within(limit, tx, work));
  }

  private static <X extends ReadTx, T extends @Nullable Object> T within(
      Duration limit, X tx, Function<? super X, T> work) {
    try (var _ = new Deadline(limit, () -> ((ReadTransaction) tx).stop(Version.TIMED_OUT))) {
      return work.apply(tx);
    }
  }

  @Override
  public OpenReadTx beginRead() {
    return readers.open();
  }

  @Override
  public OpenReadTx beginRead(Duration limit) {
    Deadline.requirePositive(limit);
    OpenReadTransaction tx = readers.open();
    tx.onClose(new Deadline(limit, () -> tx.stop(Version.TIMED_OUT))::close);
    return tx;
  }

  @Override
  public OpenWriteTx beginWrite() {
    return beginWrite(OPEN_WRITE_LIMIT);
  }

  @Override
  public OpenWriteTx beginWrite(Duration limit) {
    Deadline.requirePositive(limit);
    writer.requireFreeToWait();
    var guarded = new WriteGuard(writer, beginWriting());
    lastOpenWrite = guarded;
    if (closed) {
      guarded.abortAndWait(Version.CLOSED);
      throw Version.refusal(Version.CLOSED);
    }
    return guarded.open(limit);
  }

  @Override
  public void update(Consumer<? super WriteTx> work) {
    write(
        tx -> {
          work.accept(tx);
          return true;
        });
  }

  @Override
  public <T extends @Nullable Object> CompletableFuture<T> writeAsync(
      Function<? super WriteTx, T> work) {
    if (writer.isLogThread()) {
      // Chained to an earlier commit. The log must not wait for a writer, who may be waiting for
      // it.
      return CompletableFuture.completedFuture(work)
          .thenComposeAsync(this::<T>writeAsync, Thread::startVirtualThread);
    }
    try {
      WriteTransaction tx = beginWriting();
      PendingCommit<T> pending;
      try {
        pending = PendingCommit.of(work.apply(tx));
      } catch (Throwable e) {
        pending = PendingCommit.failing(e);
        writer.whenDurable(writer.rollBack(tx), pending);
        return pending;
      }
      writer.commit(tx, pending);
      return pending;
    } catch (RuntimeException e) {
      return CompletableFuture.failedFuture(e);
    }
  }

  private WriteTransaction beginWriting() {
    if (checkpointer != null) {
      checkpointer.makeRoom();
    }
    return writer.begin();
  }

  @Override
  public <P extends Record, R extends Record> PreparedProcedure<P, R> prepare(
      Procedure<P, R> procedure) {
    return switch (procedure) {
      case Procedure.Read<P, R> read -> new Prepared.Reading<>(this, read.binder().apply(schema()));
      case Procedure.Write<P, R> write ->
          new Prepared.Writing<>(this, write.binder().apply(schema()));
    };
  }

  @Override
  public void checkpoint() {
    requireOpen();
    if (checkpointer != null) {
      checkpointer.checkpoint();
    }
  }

  @Override
  public void backup(Path target) {
    backup(() -> new LocalDisk(target));
  }

  void backup(Supplier<Disk> target) {
    requireOpen();
    if (checkpointer == null) {
      throw new KithException("A database in memory has no files to back up. Open it in a folder.");
    }
    checkpointer.backup(target);
  }

  @Override
  public Optional<Path> folder() {
    requireOpen();
    return checkpointer == null ? Optional.empty() : checkpointer.path();
  }

  @Override
  public Optional<StorageException> writeFailure() {
    requireOpen();
    return Optional.ofNullable(writer.failure());
  }

  @Override
  public CheckReport check() {
    checks.readLock().lock();
    try (OpenReadTransaction snapshot = readers.open()) {
      return Checker.check(
          catalog, snapshot, checkpointer == null ? () -> {} : checkpointer::verifyFiles);
    } finally {
      checks.readLock().unlock();
    }
  }

  @Override
  public Footprint footprint() {
    requireOpen();
    Store store = catalog.store();
    long diskBytes = checkpointer == null ? 0 : checkpointer.diskBytes();
    return new Footprint(store.heap().size(), store.memoryBytes(), diskBytes);
  }

  @Override
  public void close() {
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
      readers.evict();
      checks.writeLock().lock();
      try {
        if (checkpointer != null) {
          checkpointer.close();
        }
      } finally {
        checks.writeLock().unlock();
        releaseAfterReaders();
      }
    }
  }

  private void abortOpenWrite() {
    WriteGuard open = lastOpenWrite;
    if (open != null) {
      open.abortAndWait(Version.CLOSED);
    }
  }

  /** A stopped reader may still be between two reads, so the memory stays until it has left. */
  private void releaseAfterReaders() {
    if (readers.evict()) {
      release(catalog);
      return;
    }
    Thread.startVirtualThread(
        () -> {
          while (!readers.evict()) {
            LockSupport.parkNanos(EVICTION_POLL_NANOS);
          }
          release(catalog);
        });
  }

  private static void release(Catalog catalog) {
    catalog.close();
    catalog.store().close();
  }

  private void requireOpen() {
    if (closed) {
      throw Version.refusal(Version.CLOSED);
    }
  }
}
