package org.kithdb.internal.cli.cypher;

import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.kithdb.Database;
import org.kithdb.OpenWriteTx;
import org.kithdb.Options;
import org.kithdb.ReadTx;
import org.kithdb.WriteTx;
import org.kithdb.cypher.Cypher;
import org.kithdb.cypher.QueryOptions;
import org.kithdb.cypher.Statement;
import org.kithdb.cypher.Transactions;
import org.kithdb.error.CancelledException;
import org.kithdb.error.KithException;
import org.kithdb.internal.cli.command.ExistingDatabase;
import org.kithdb.query.QueryResult;
import org.kithdb.query.QuerySummary;
import org.kithdb.query.Row;
import org.kithdb.schema.Schema;

/**
 * One person's parameters and transaction. The database opens only when a valid statement needs it,
 * and only a write creates it, so that a mistake in the statement or in the path creates nothing.
 */
final class Session implements AutoCloseable {
  final Path folder;
  final Cypher cypher;
  final Map<String, @Nullable Object> parameters = new TreeMap<>();

  private final Options options;
  private final QueryOptions queryOptions;
  private final Duration timeout;
  private @Nullable Database database;
  private boolean readsMayCreate;
  private boolean begun;

  /** Null in a transaction that has begun, until there is a database. */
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
    return exists() ? Optional.of(database(false).schema()) : Optional.empty();
  }

  /** For a person who has been told that there is no database yet. */
  void letAnyStatementCreate() {
    readsMayCreate = true;
  }

  /** As {@link #run}, for a parameter's value, which a script may set before its first write. */
  QueryResult evaluate(String text) {
    if (exists()) {
      return collect(prepare(text));
    }
    try (Database empty = Database.inMemory()) {
      return empty.read(timeout, tx -> cancellably(tx, whole(cypher.prepare(text))));
    }
  }

  /**
   * Runs a statement, and gives its rows to {@code receiver} until that returns false. A read's
   * come as they are made, and a write's when it has succeeded, with any commit of its own.
   */
  QuerySummary run(String text, Predicate<Row> receiver) {
    Statement statement = prepare(text);
    if (!statement.writes()) {
      return transact(statement, tx -> statement.stream(tx, parameters, queryOptions, receiver));
    }
    QueryResult result = collect(statement);
    for (List<@Nullable Object> values : result.rows()) {
      if (!receiver.test(new Row(result.columns(), values))) {
        break;
      }
    }
    return result.summary();
  }

  private Statement prepare(String text) {
    if (failed) {
      throw new KithException("The transaction has failed. End it with :rollback.");
    }
    return cypher.prepare(text);
  }

  private QueryResult collect(Statement statement) {
    if (begun || !statement.commitsInBatches()) {
      return transact(statement, whole(statement));
    }
    Database opened = database(true);
    var own =
        new Transactions() {
          @Override
          public <T> T read(Function<ReadTx, T> work) {
            return opened.read(timeout, tx -> cancellably(tx, work));
          }

          @Override
          public <T> T write(Function<WriteTx, T> work) {
            return opened.write(timeout, tx -> cancellably(tx, _ -> work.apply(tx)));
          }
        };
    return statement.run(own, parameters, queryOptions);
  }

  private Function<ReadTx, QueryResult> whole(Statement statement) {
    return tx -> statement.run(tx, parameters, queryOptions);
  }

  private <T> T transact(Statement statement, Function<ReadTx, T> work) {
    Database opened = database(statement.writes() || readsMayCreate);
    if (!begun) {
      return statement.writes()
          ? opened.write(timeout, tx -> cancellably(tx, work))
          : opened.read(timeout, tx -> cancellably(tx, work));
    }
    if (explicit == null) {
      explicit = opened.beginWrite(timeout);
    }
    failed = true;
    T result = cancellably(explicit, work);
    failed = false;
    return result;
  }

  private <T> T cancellably(ReadTx tx, Function<ReadTx, T> work) {
    running = tx;
    try {
      requireNotCancelled();
      return work.apply(tx);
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
    return begun;
  }

  void begin() {
    if (begun) {
      throw new KithException("A transaction is already open. End it with :commit or :rollback.");
    }
    explicit = exists() ? database(false).beginWrite(timeout) : null;
    begun = true;
  }

  void commit() {
    boolean sound = !failed;
    try (OpenWriteTx tx = end()) {
      if (!sound) {
        throw new KithException("The transaction had failed, so it was rolled back.");
      }
      requireNotCancelled();
      if (tx != null) {
        tx.commit();
      }
    }
  }

  void rollback() {
    OpenWriteTx tx = end();
    if (tx != null) {
      tx.rollback();
    }
  }

  private @Nullable OpenWriteTx end() {
    if (!begun) {
      throw new KithException("No transaction is open. Start one with :begin.");
    }
    OpenWriteTx tx = explicit;
    explicit = null;
    begun = false;
    failed = false;
    return tx;
  }

  private void requireNotCancelled() {
    if (cancelled) {
      throw new CancelledException("The transaction was cancelled, and changed nothing.");
    }
  }

  private boolean exists() {
    return database != null || Database.exists(folder);
  }

  private Database database(boolean mayCreate) {
    if (database == null) {
      database =
          mayCreate
              ? ExistingDatabase.openOrCreate(folder, options)
              : ExistingDatabase.open(folder, options);
    }
    return database;
  }

  /** Rolls back an open transaction. */
  @Override
  public void close() {
    if (database == null) {
      return;
    }
    database.close();
  }
}
