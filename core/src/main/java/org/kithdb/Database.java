package org.kithdb;

import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.DoubleConsumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.kithdb.error.StorageException;
import org.kithdb.procedure.PreparedProcedure;
import org.kithdb.procedure.Procedure;
import org.kithdb.schema.Declaration;
import org.kithdb.schema.Schema;

/**
 * An open graph, safe to share between threads.
 *
 * <p>Transactions are serializable. A reader sees the graph as of one commit and never waits. One
 * writer runs at a time, though {@linkplain OpenWriteTx open ones} overlap. Changes become visible,
 * and are acknowledged, only once they are on disk. Nothing that was acknowledged depends on {@link
 * #close} being called.
 *
 * <p>Only Kith implements this interface, and a later release may add methods to it.
 */
public interface Database extends AutoCloseable {
  /** Opens the database in {@code folder}, creating it if the folder is absent or empty. */
  static Database open(Path folder) {
    return open(folder, Options.defaults());
  }

  /** Opens the database in {@code folder}, creating it if the folder is absent or empty. */
  static Database open(Path folder, Options options) {
    return Providers.ENGINE.open(folder, options);
  }

  /** Creates a database that has no files and is gone when it is closed. */
  static Database inMemory() {
    return Providers.ENGINE.inMemory(Options.defaults());
  }

  /** As {@link #inMemory()}. Options that concern files have no effect. */
  static Database inMemory(Options options) {
    return Providers.ENGINE.inMemory(options);
  }

  /** Whether {@code folder} holds a database, sound or not. */
  static boolean exists(Path folder) {
    return Providers.ENGINE.exists(folder);
  }

  /**
   * Rewrites the closed database in {@code folder} with only its live data, so that its files
   * shrink and keep nothing that was deleted. Every id stays the same. It needs disk space for the
   * new files beside the old, and a crash or a failure leaves one or the other in force.
   */
  static void compact(Path folder) {
    compact(folder, Options.defaults(), _ -> {});
  }

  /** As {@link #compact(Path)}, telling {@code progress} the part that is done, from 0 to 1. */
  static void compact(Path folder, Options options, DoubleConsumer progress) {
    Providers.ENGINE.compact(folder, options, progress);
  }

  /** The schema as of the latest commit. Its handles stay valid until the database is closed. */
  Schema schema();

  /** Extends the schema in a transaction of its own: see {@link WriteTx#declare(Iterable)}. */
  default void declare(Declaration... declarations) {
    update(tx -> tx.declare(declarations));
  }

  /** Runs {@code work} on a snapshot of the latest commit. */
  <T extends @Nullable Object> T read(Function<? super ReadTx, T> work);

  /**
   * Runs {@code work} as one transaction and returns its result once the commit is durable. If it
   * throws, nothing is changed. It may be run more than once, so it should have no other effects.
   */
  <T extends @Nullable Object> T write(Function<? super WriteTx, T> work);

  /** As {@link #write}, for work with no result. */
  void update(Consumer<? super WriteTx> work);

  /**
   * As {@link #write}, but returns as soon as {@code work} has run, so that one thread can have
   * many commits share a sync. Later writers see the changes at once, and readers when the future
   * completes. Actions attached to the future run on the log's thread and must not block.
   */
  <T extends @Nullable Object> CompletableFuture<T> writeAsync(Function<? super WriteTx, T> work);

  /**
   * As {@link #read(Function)}, but once {@code limit} has passed, the next read throws {@link
   * org.kithdb.error.CancelledException}.
   */
  <T extends @Nullable Object> T read(Duration limit, Function<? super ReadTx, T> work);

  /**
   * As {@link #write(Function)}, but once {@code work} has run for {@code limit}, its next read or
   * change, or its commit, throws {@link org.kithdb.error.CancelledException}.
   */
  <T extends @Nullable Object> T write(Duration limit, Function<? super WriteTx, T> work);

  /** Opens a snapshot of the latest commit, which the caller must close. */
  OpenReadTx beginRead();

  /**
   * As {@link #beginRead()}, for a snapshot that cannot be read once {@code limit} has passed. It
   * still holds its memory until it is closed.
   */
  OpenReadTx beginRead(Duration limit);

  /** As {@link #beginWrite(Duration)}, with a time limit of one minute. */
  OpenWriteTx beginWrite();

  /** Opens a transaction that may overlap others, and is rolled back after {@code limit}. */
  OpenWriteTx beginWrite(Duration limit);

  /** Resolves a procedure's handles against this database, once, for any number of calls. */
  <P extends Record, R extends Record> PreparedProcedure<P, R> prepare(Procedure<P, R> procedure);

  /** Writes what has changed to the data file, so that the log before it can be dropped. */
  void checkpoint();

  /**
   * Copies the database into {@code target}, an absent or empty folder, while reads and writes go
   * on. The copy is a database of its own that holds every commit acknowledged before this call,
   * and its server's users, with the same ids and nothing that was deleted. It exists only once it
   * is complete.
   */
  void backup(Path target);

  /** The folder that holds its files, or nothing for a database in memory. */
  Optional<Path> folder();

  /**
   * The failure of the disk that has made the database read-only until it is reopened, or nothing
   * if there has been none.
   */
  Optional<StorageException> writeFailure();

  /**
   * Verifies the checkpoint's checksums and, on a snapshot, both directions of every edge, the
   * keys, the indexes and all derived data. Reads and writes go on.
   */
  CheckReport check();

  /** The space that the database takes now. */
  Footprint footprint();

  /**
   * Waits for a running write function, stops all other transactions, takes a checkpoint and
   * releases the files. The memory goes when the last open snapshot has been closed.
   */
  @Override
  void close();
}
