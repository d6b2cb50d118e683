package org.kithdb.internal.cli.cypher;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.kithdb.error.KithException;
import org.kithdb.internal.cli.bolt.BoltServer;
import org.kithdb.internal.cli.bolt.DriverFailures;
import org.kithdb.internal.cli.bolt.DriverSummaries;
import org.kithdb.internal.cli.bolt.DriverValues;
import org.kithdb.query.QueryResult;
import org.kithdb.query.QuerySummary;
import org.kithdb.query.Row;
import org.neo4j.driver.Driver;
import org.neo4j.driver.Query;
import org.neo4j.driver.Result;
import org.neo4j.driver.SessionConfig;
import org.neo4j.driver.Transaction;
import org.neo4j.driver.TransactionConfig;
import org.neo4j.driver.Value;
import org.neo4j.driver.exceptions.Neo4jException;

/**
 * A session on a server, over Bolt. It sends nothing twice. To cancel, it interrupts the waiting
 * thread: the driver then drops the connection, and the server stops that connection's work.
 */
final class RemoteSession extends Session {
  private static final String UNDONE = "The transaction changed nothing.";
  private static final String STATEMENT_UNKNOWN =
      "If the statement writes, its outcome is unknown: check before you run it again.";
  private static final String COMMIT_UNKNOWN =
      "The outcome of the commit is unknown: check before you run the transaction again.";
  private static final TransactionConfig BRIEF =
      TransactionConfig.builder().withTimeout(Duration.ofSeconds(2)).build();

  private record Explicit(org.neo4j.driver.Session session, Transaction tx) {}

  private final BoltServer server;
  private final TransactionConfig limits;

  /** Null until it is needed, and after a loss, so that a failure to connect leaves no doubt. */
  private @Nullable Driver driver;

  private @Nullable Explicit explicit;

  /** With no timeout, only the server's own limits hold. */
  RemoteSession(BoltServer server, @Nullable Duration timeout) {
    this.server = server;
    limits =
        timeout == null
            ? TransactionConfig.empty()
            : TransactionConfig.builder().withTimeout(timeout).build();
  }

  @Override
  String open() {
    Driver _ = driver();
    return "Connected to " + server + ".";
  }

  @Override
  QuerySummary run(String text, Predicate<Row> receiver) {
    requireNotFailed();
    var query = new Query(text, DriverValues.toDriver(parameters));
    Explicit open = explicit;
    if (open != null) {
      return orFailTransaction(() -> ask(UNDONE, () -> stream(open.tx.run(query), receiver)));
    }
    org.neo4j.driver.Session session = newSession();
    return ask(
        STATEMENT_UNKNOWN,
        () -> {
          try (session) {
            return stream(session.run(query, limits), receiver);
          }
        });
  }

  private QuerySummary stream(Result result, Predicate<Row> receiver) {
    List<String> columns = result.keys();
    for (boolean wanted = true; wanted && result.hasNext(); ) {
      List<@Nullable Object> values = new ArrayList<>(columns.size());
      result.next().values().forEach(value -> values.add(DriverValues.toKith(value)));
      wanted = receiver.test(new Row(columns, values));
      // The driver sees an interrupt only when it waits, and it may have rows enough not to.
      if (isCancelled()) {
        throw new KithException("The statement was cancelled before its last row.");
      }
    }
    return DriverSummaries.toKith(columns, result.consume());
  }

  @Override
  QueryResult evaluate(String text) {
    List<List<@Nullable Object>> rows = new ArrayList<>();
    QuerySummary it = run(text, row -> rows.add(row.values()));
    // Every statement carries all parameters, so one that cannot be sent would fail them all.
    Value _ = DriverValues.toDriver(rows);
    return new QueryResult(it.columns(), rows, it.changes(), it.plan(), it.warnings());
  }

  /** Asks outside the open transaction, which a failure here must not end. */
  @Override
  Stream<String> names(NameKind kind, String prefix, int most) {
    String listing =
        switch (kind) {
          case LABEL -> "CALL db.labels() YIELD label AS name";
          case TYPE -> "CALL db.relationshipTypes() YIELD relationshipType AS name";
          case KEY -> "CALL db.propertyKeys() YIELD propertyKey AS name";
          case PROCEDURE -> "SHOW PROCEDURES YIELD name";
        };
    var query =
        new Query(
            listing + " WHERE toLower(name) STARTS WITH toLower($prefix) RETURN name LIMIT $most",
            Map.of("prefix", prefix, "most", most));
    try (var session = newSession()) {
      return session.run(query, BRIEF).list(row -> row.get(0).asString()).stream();
    } catch (Neo4jException | KithException _) {
      // The line that is being typed must survive, and running it will report the failure.
      return Stream.empty();
    }
  }

  @Override
  void beginTransaction() {
    org.neo4j.driver.Session session = newSession();
    explicit = new Explicit(session, ask(UNDONE, () -> session.beginTransaction(limits)));
  }

  @Override
  void endTransaction(boolean commits) {
    Explicit open = requireNonNull(explicit);
    explicit = null;
    try {
      if (commits) {
        Explicit _ =
            ask(
                COMMIT_UNKNOWN,
                () -> {
                  open.tx.commit();
                  return open;
                });
      }
    } finally {
      rollBackQuietly(open);
    }
  }

  private void rollBackQuietly(Explicit open) {
    try {
      if (driver != null) {
        open.session.close();
      }
    } catch (Neo4jException _) {
      // A server rolls back what has failed, and what has lost its connection.
    }
  }

  /** Sends a request. If no answer comes, {@code outcome} says what has become of it. */
  private <T> T ask(String outcome, Supplier<T> request) {
    try {
      return cancellably(Thread.currentThread()::interrupt, request);
    } catch (Neo4jException failure) {
      if (!DriverFailures.isDisconnection(failure)) {
        throw DriverFailures.answer(failure);
      }
      if (isCancelled()) {
        throw new KithException("The statement was cancelled. " + outcome, failure);
      }
      disconnect();
      throw new KithException(
          "The connection to %s was lost. %s".formatted(server, outcome), failure);
    } finally {
      boolean _ = Thread.interrupted();
    }
  }

  /** Bookmarks let a statement see the one before it, on whichever member of a cluster it runs. */
  private org.neo4j.driver.Session newSession() {
    Driver connected = driver();
    return connected.session(
        SessionConfig.builder()
            .withBookmarkManager(connected.executableQueryBookmarkManager())
            .build());
  }

  private Driver driver() {
    if (driver == null) {
      driver = server.connect();
    }
    return driver;
  }

  private void disconnect() {
    if (driver != null) {
      driver.close();
      driver = null;
    }
  }

  @Override
  public void close() {
    if (inTransaction()) {
      rollback();
    }
    disconnect();
  }
}
