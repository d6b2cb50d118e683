package org.kithdb.internal.cli.cypher;

import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.kithdb.Database;
import org.kithdb.OpenWriteTx;
import org.kithdb.Options;
import org.kithdb.ReadTx;
import org.kithdb.cypher.Cypher;
import org.kithdb.cypher.QueryOptions;
import org.kithdb.cypher.Statement;
import org.kithdb.error.CancelledException;
import org.kithdb.error.KithException;
import org.kithdb.query.QueryResult;
import org.kithdb.schema.Schema;

/**
 * One person's parameters and transaction. The database opens only when a valid statement needs it,
 * so that a mistake creates nothing.
 */
final class Session implements AutoCloseable {
  final Path folder;
  final Cypher cypher;
  final Map<String, @Nullable Object> parameters = new TreeMap<>();

  private final Options options;
  private final QueryOptions queryOptions;
  private final Duration timeout;
  private @Nullable Database database;
  private @Nullable OpenWriteTx explicit;

  /** A failed transaction stays until it is ended, or what follows would commit without it. */
  private boolean failed;

  private volatile @Nullable ReadTx running;
  private volatile boolean cancelled;

  Session(
      Path folder, Options options, Cypher cypher, QueryOptions queryOptions, Duration timeout) {
    this.folder = folder;
    this.options = options;
    this.cypher = cypher;
    this.queryOptions = queryOptions;
    this.timeout = timeout;
  }

  /** Opens the database if there is one, and creates none. */
  Optional<Schema> schema() {
    return database != null || Database.exists(folder)
        ? Optional.of(database().schema())
        : Optional.empty();
  }

  QueryResult run(String text) {
    if (failed) {
      throw new KithException("The transaction has failed. End it with :rollback.");
    }
    Statement statement = cypher.prepare(text);
    if (explicit == null) {
      return statement.writes()
          ? database().write(timeout, tx -> run(statement, tx))
          : database().read(timeout, tx -> run(statement, tx));
    }
    failed = true;
    QueryResult result = run(statement, explicit);
    failed = false;
    return result;
  }

  private QueryResult run(Statement statement, ReadTx tx) {
    running = tx;
    try {
      requireNotCancelled();
      return statement.run(tx, parameters, queryOptions);
    } finally {
      running = null;
    }
  }

  /** Stops the running statement, and those after it until {@link #resume}. Any thread may call. */
  void cancel() {
    cancelled = true;
    ReadTx tx = running;
    if (tx != null) {
      tx.cancel();
    }
  }

  void resume() {
    cancelled = false;
  }

  boolean inTransaction() {
    return explicit != null;
  }

  void begin() {
    if (explicit != null) {
      throw new KithException("A transaction is already open. End it with :commit or :rollback.");
    }
    explicit = database().beginWrite(timeout);
  }

  void commit() {
    boolean sound = !failed;
    try (OpenWriteTx tx = end()) {
      if (!sound) {
        throw new KithException("The transaction had failed, so it was rolled back.");
      }
      requireNotCancelled();
      tx.commit();
    }
  }

  void rollback() {
    end().rollback();
  }

  private OpenWriteTx end() {
    OpenWriteTx tx = explicit;
    if (tx == null) {
      throw new KithException("No transaction is open. Start one with :begin.");
    }
    explicit = null;
    failed = false;
    return tx;
  }

  private void requireNotCancelled() {
    if (cancelled) {
      throw new CancelledException("The transaction was cancelled, and changed nothing.");
    }
  }

  private Database database() {
    if (database == null) {
      database = Database.open(folder, options);
    }
    return database;
  }

  /** Rolls back an open transaction. */
  @Override
  public void close() {
    if (database != null) {
      database.close();
    }
  }
}
