package org.kithdb.internal.cli.cypher;

import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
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
import org.kithdb.internal.catalog.SchemaView;
import org.kithdb.internal.cli.command.ExistingDatabase;
import org.kithdb.query.QueryResult;
import org.kithdb.query.QuerySummary;
import org.kithdb.query.Row;

/**
 * A session on a database's folder. The database opens only when a valid statement needs it, and
 * only a write creates it, so that a mistake in the statement or in the path creates nothing.
 */
final class LocalSession extends Session {
  private final Path folder;
  private final Cypher cypher;
  private final Options options;
  private final QueryOptions queryOptions;
  private final Duration timeout;
  private @Nullable Database database;
  private boolean readsMayCreate;

  /** Null in a transaction that has begun, until there is a database. */
  private @Nullable OpenWriteTx explicit;

  LocalSession(
      Path folder, Options options, Cypher cypher, QueryOptions queryOptions, Duration timeout) {
    this.folder = folder;
    this.options = options;
    this.cypher = cypher;
    this.queryOptions = queryOptions;
    this.timeout = timeout;
  }

  /** Once a person has been told that there is no database yet, any statement may create it. */
  @Override
  String open() {
    if (exists()) {
      Database _ = database(false);
      return "Opened " + folder + ".";
    }
    readsMayCreate = true;
    return "There is no database in " + folder + " yet. Your first statement will create it.";
  }

  @Override
  Stream<String> names(NameKind kind, String prefix, int most) {
    Stream<String> all =
        switch (kind) {
          case LABEL -> schema().flatMap(SchemaView::labelNames);
          case TYPE -> schema().flatMap(SchemaView::typeNames);
          case KEY -> schema().flatMap(SchemaView::keyNames);
          case PROCEDURE -> cypher.procedureNames().stream();
        };
    return all.filter(name -> name.regionMatches(true, 0, prefix, 0, prefix.length())).limit(most);
  }

  private Stream<SchemaView> schema() {
    return exists() ? Stream.of((SchemaView) database(false).schema()) : Stream.empty();
  }

  /** A script may set a parameter before its first write, so this creates no database. */
  @Override
  QueryResult evaluate(String text) {
    if (exists()) {
      return collect(prepare(text));
    }
    try (Database empty = Database.inMemory()) {
      return empty.read(timeout, tx -> cancellably(tx, whole(cypher.prepare(text))));
    }
  }

  @Override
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
    requireNotFailed();
    return cypher.prepare(text);
  }

  private QueryResult collect(Statement statement) {
    if (inTransaction() || !statement.commitsInBatches()) {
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
    if (!inTransaction()) {
      return statement.writes()
          ? opened.write(timeout, tx -> cancellably(tx, work))
          : opened.read(timeout, tx -> cancellably(tx, work));
    }
    if (explicit == null) {
      explicit = opened.beginWrite(timeout);
    }
    OpenWriteTx tx = explicit;
    return orFailTransaction(() -> cancellably(tx, work));
  }

  private <T> T cancellably(ReadTx tx, Function<ReadTx, T> work) {
    return cancellably(tx::cancel, () -> work.apply(tx));
  }

  @Override
  void beginTransaction() {
    explicit = exists() ? database(false).beginWrite(timeout) : null;
  }

  @Override
  void endTransaction(boolean commits) {
    try (OpenWriteTx tx = explicit) {
      explicit = null;
      if (tx != null && commits) {
        tx.commit();
      }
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

  @Override
  public void close() {
    if (database == null) {
      return;
    }
    database.close();
  }
}
