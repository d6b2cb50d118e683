package org.kithdb.internal.engine;

import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.DoubleConsumer;
import java.util.function.Function;
import java.util.function.LongFunction;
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
import org.kithdb.error.ReadOnlyException;
import org.kithdb.error.StorageException;
import org.kithdb.internal.catalog.Catalog;
import org.kithdb.internal.catalog.SchemaView;
import org.kithdb.internal.checkpoint.Checkpoints;
import org.kithdb.internal.disk.Disk;
import org.kithdb.internal.disk.LocalDisk;
import org.kithdb.internal.format1.Format1;
import org.kithdb.internal.index.Searchers;
import org.kithdb.internal.log.Log;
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

/** An open database: starts its transactions, and passes all else to the part that does it. */
final class Engine implements Database {
  private static final Duration OPEN_WRITE_LIMIT = Duration.ofMinutes(1);

  private final Catalog catalog;
  private final Readers readers;
  private final Writer writer;
  private final boolean readOnly;
  private final @Nullable Folder folder;

  /** Only a folder that is open for writing has one. */
  final @Nullable Checkpointer checkpointer;

  private final Lifecycle lifecycle;
  final OpenWriters openWriters;

  /** Set at the opening of a cluster's member. */
  volatile Replica.@Nullable Host host;

  /** Opens the database in a folder, which is closed if that fails, or one in memory. */
  static Engine open(@Nullable Folder folder, Options options) {
    Store store = null;
    try {
      store = new Store(options.sizeLimit(), false);
      Recovery.Restored restored =
          folder == null
              ? new Recovery.Restored(new Catalog(store), 0)
              : Recovery.restore(folder, store, options);
      return new Engine(restored.catalog(), restored.commit(), folder, options);
    } catch (RuntimeException | Error e) {
      try (folder) {
        if (store != null) {
          store.close();
        }
        throw e;
      }
    }
  }

  private Engine(Catalog catalog, long commit, @Nullable Folder folder, Options options) {
    this.catalog = catalog;
    this.folder = folder;
    if (folder != null) {
      catalog.spillTo(folder.disk()::scratch);
    }
    readOnly = options.readOnly();
    readers =
        new Readers(catalog, new Snapshot(commit, catalog.store().now()), options.scanThreads());
    writer = new Writer(catalog, readers, options.memoryLimit());
    checkpointer =
        folder == null || Format1.wrote(folder.checkpoints()) ? null : recover(folder, options);
    catalog.serve(writer::horizon, this::readLatest);
    Optional<Path> path = folder == null ? Optional.empty() : Backup.pathOf(folder.disk());
    var searchers =
        new Searchers(catalog, new EngineSearchHost(readers, path.map(SearchCache::in), readOnly));
    lifecycle = new Lifecycle(catalog, readers, writer, folder, checkpointer, searchers);
    openWriters = new OpenWriters(this, writer, lifecycle);
    searchers.start();
  }

  private @Nullable Checkpointer recover(Folder folder, Options options) {
    Log.Tail tail = Recovery.replay(folder, writer);
    return readOnly
        ? null
        : new Checkpointer(
            folder, catalog, writer, Recovery.resume(folder, tail, writer, options), options);
  }

  @Override
  public Schema schema() {
    lifecycle.requireOpen();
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

  private <T> T readLatest(LongFunction<T> atVersion) {
    return writer.holdsTurn()
        ? atVersion.apply(Version.LATEST)
        : read(tx -> atVersion.apply(((ReadTransaction) tx).version));
  }

  ReadTransaction beginReading() {
    return readers.begin();
  }

  @Override
  public <T extends @Nullable Object> T write(Function<? super WriteTx, T> work) {
    writer.requireFreeToWait();
    WriteTransaction tx = beginWriting(Writer.PATIENT);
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
    return openWriters.open(catalog, limit);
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
      WriteTransaction tx = beginWriting(Writer.PATIENT);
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

  void requireWritable() {
    if (readOnly) {
      lifecycle.requireOpen();
      throw new ReadOnlyException(
          "The database is open read-only, so nothing was changed. Open it for writing.");
    }
    writer.requireAdmitted();
  }

  WriteTransaction beginWriting(BooleanSupplier givesUp) {
    requireWritable();
    if (checkpointer != null) {
      checkpointer.makeRoom();
    }
    return writer.begin(givesUp);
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
    lifecycle.requireOpen();
    if (checkpointer != null) {
      checkpointer.checkpoint();
    }
  }

  @Override
  public void backup(Path target) {
    backup(() -> new LocalDisk(target));
  }

  void backup(Supplier<Disk> target) {
    lifecycle.requireOpen();
    writer.requireFreeToWait();
    // The graph may be mapped from its file, and the copy would give damage a valid checksum.
    lifecycle.keepingFiles(
        () -> {
          verifyFiles();
          Backup.take(this, target.get());
          return true;
        });
  }

  /** Publishes a copy of the latest commit in {@code target}, while reads and writes go on. */
  void copyTo(Checkpoints target, DoubleConsumer progress) {
    // A reader keeps every later version too.
    try (OpenReadTransaction reader = readers.open()) {
      GraphCopy copy;
      long commit;
      writer.takeTurn();
      try {
        copy = GraphCopy.of(catalog);
        commit = writer.lastCommit();
      } finally {
        writer.giveTurn();
      }
      writer.awaitDurable(commit);
      copy.writeTo(target, commit, progress, reader);
    }
  }

  @Override
  public Optional<Path> folder() {
    lifecycle.requireOpen();
    return folder == null ? Optional.empty() : Backup.pathOf(folder.disk());
  }

  @Override
  public Optional<StorageException> writeFailure() {
    lifecycle.requireOpen();
    return Optional.ofNullable(writer.failure());
  }

  @Override
  public CheckReport check() {
    return lifecycle.keepingFiles(
        () -> {
          try (OpenReadTransaction snapshot = readers.open()) {
            return Checker.check(catalog, snapshot, this::verifyFiles);
          }
        });
  }

  private void verifyFiles() {
    if (checkpointer != null) {
      checkpointer.verifyFiles();
    } else if (folder != null) {
      folder.checkpoints().verifyFiles();
    }
  }

  @Override
  public Footprint footprint() {
    lifecycle.requireOpen();
    Store store = catalog.store();
    long diskBytes = folder == null ? 0 : folder.disk().bytes() + SearchCache.bytes(folder.disk());
    return new Footprint(store.heap().size(), store.memoryBytes(), diskBytes);
  }

  @Override
  public void close() {
    lifecycle.close();
  }
}
