package org.kithdb.internal.server.bolt;

import static org.assertj.core.api.Assertions.assertThat;
import static org.kithdb.internal.server.bolt.Drivers.assertFails;
import static org.kithdb.internal.server.bolt.Drivers.items;
import static org.kithdb.internal.server.bolt.Drivers.number;

import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.kithdb.server.Eventually;
import org.kithdb.server.Served;
import org.kithdb.server.ServerOptions;
import org.neo4j.driver.AccessMode;
import org.neo4j.driver.Driver;
import org.neo4j.driver.Session;
import org.neo4j.driver.SessionConfig;
import org.neo4j.driver.Transaction;
import org.neo4j.driver.TransactionConfig;

/** Transactions of the official Java driver, which asks for write mode unless told otherwise. */
@Timeout(60)
class DriverTransactionTest {
  private final Served served = new Served(new ServerOptions());
  private final Driver driver = Drivers.connect(served);
  private final Session one = driver.session();
  private final Session other = driver.session();

  @AfterEach
  void close() {
    try (served) {
      driver.close();
      Eventually.holdsNothing(served);
    }
  }

  @Test
  void changesAreSeenByOthersOnlyAfterACommit() {
    for (boolean commits : List.of(false, true)) {
      try (Transaction tx = one.beginTransaction()) {
        tx.run("CREATE (:Item {id: 1})");
        assertThat(items(tx)).isEqualTo(1);
        assertThat(other.executeWrite(Drivers::items)).isZero();
        if (commits) {
          tx.commit();
        }
      }
      assertThat(items(other)).isEqualTo(commits ? 1 : 0);
    }
  }

  @Test
  void failedStatementUndoesTheEarlierOnes() {
    try (Transaction tx = one.beginTransaction()) {
      tx.run("CREATE (:Item {id: 1})").consume();
      assertFails(() -> tx.run("RETURN nothing").consume(), "ClientError.Statement.SyntaxError");
    }
    other.run("CREATE (:Item {id: 2})").consume();
    assertThat(items(one)).isEqualTo(1);
  }

  @Test
  void transactionThatHasOnlyReadKeepsItsSnapshotAndStopsNoWriter() {
    try (Transaction tx = one.beginTransaction()) {
      assertThat(items(tx)).isZero();
      other.run("CREATE (:Item {id: 1})").consume();
      assertThat(items(tx)).isZero();
      tx.commit();
    }
  }

  @Test
  void writeGoesOnIfTheEarlierReadsStillHold() {
    try (Transaction tx = one.beginTransaction()) {
      assertThat(items(tx)).isZero();
      other.run("CREATE (:Unrelated)").consume();
      tx.run("CREATE (:Item {id: 1})");
      tx.commit();
    }
    try (Transaction tx = one.beginTransaction()) {
      tx.run("RETURN rand()").consume();
      tx.run("CREATE (:Item {id: 2})");
      tx.commit();
    }
    assertThat(items(other)).isEqualTo(2);
  }

  @Test
  void writeOnAnOutdatedReadIsRefused() {
    try (Transaction tx = one.beginTransaction()) {
      assertThat(items(tx)).isZero();
      other.run("CREATE (:Item {id: 1})").consume();
      assertFails(
          () -> tx.run("CREATE (:Item {id: 2})").consume(), "TransientError.Transaction.Outdated");
    }
    assertThat(items(one)).isEqualTo(1);
  }

  @Test
  void slowTransactionWinsAgainstAStreamOfQuickOnes() {
    one.run("CREATE (:Counter {n: 0})").consume();
    String count = "MATCH (c:Counter) SET c.n = c.n + 1, c.by = $by RETURN c.n";
    var done = new AtomicBoolean();
    var quick =
        CompletableFuture.runAsync(
            () -> {
              while (!done.get()) {
                other.executeWrite(tx -> tx.run(count, Map.of("by", "quick")).consume());
              }
            });
    try {
      one.executeWriteWithoutResult(
          tx -> {
            // It starts like the quick ones, and with other parameters at each try.
            long read =
                tx.run(count, Map.of("by", UUID.randomUUID().toString())).single().get(0).asLong();
            LockSupport.parkNanos(100_000_000);
            tx.run("MATCH (c:Counter) SET c.held = c.n = $read", Map.of("read", read)).consume();
          });
    } finally {
      done.set(true);
      quick.join();
    }
    assertThat(number(one, "MATCH (c:Counter {held: true}) RETURN count(c)")).isEqualTo(1);
  }

  @Test
  void writersOverlapAndKeepTheIdsAndValuesThatTheyWereGiven() {
    String create = "CREATE (n:Note {uuid: randomUUID(), at: datetime()}) RETURN n";
    var given = new HashMap<String, Map<String, Object>>();
    try (Transaction first = one.beginTransaction();
        Transaction second = other.beginTransaction()) {
      for (Transaction tx : List.of(first, second, first, second)) {
        var node = tx.run(create).single().get(0).asNode();
        given.put(node.elementId(), node.asMap());
      }
      second.commit();
      first.commit();
    }

    assertThat(one.run("MATCH (n:Note) RETURN n").list(row -> row.get(0).asNode()))
        .hasSize(4)
        .allSatisfy(node -> assertThat(node.asMap()).isEqualTo(given.get(node.elementId())));
  }

  @Test
  void writerWithAnUnreadResultStopsNoOther() {
    try (Transaction tx = one.beginTransaction()) {
      tx.run("CREATE (:Item {id: 1})").consume();
      var unread = tx.run("UNWIND range(1, 100000) AS n RETURN n");
      assertThat(unread.next().get(0).asLong()).isEqualTo(1);

      other.run("CREATE (:Item {id: 2})").consume();

      assertThat(unread.stream().count()).isEqualTo(99_999);
      tx.commit();
    }
    assertThat(items(one)).isEqualTo(2);
  }

  @Test
  void resultThatWasDiscardedPartWayIsRepeatedOnlyThatFar() {
    try (Transaction tx = one.beginTransaction()) {
      tx.run("UNWIND range(1, 2000000000) AS n RETURN n").consume();
      other.run("CREATE (:Item {id: 1})").consume();
      tx.run("CREATE (:Item {id: 2})").consume();
      tx.commit();
    }
    assertThat(items(one)).isEqualTo(2);
  }

  @Test
  void readsThatAreTooLargeToRememberCountAsOutdated() {
    try (Transaction tx = one.beginTransaction()) {
      for (int i = 0; i < 20; i++) {
        tx.run("MATCH (i:Item {text: $text}) RETURN i", Map.of("text", "x".repeat(2 << 20)))
            .consume();
      }
      other.run("CREATE (:Unrelated)").consume();
      assertFails(() -> tx.run("CREATE ()").consume(), "TransientError.Transaction.Outdated");
    }
  }

  @Test
  void managedTransactionsLoseNoUpdate() {
    one.run("CREATE (:Counter {n: 0})").consume();
    try (var threads = Executors.newFixedThreadPool(4)) {
      Runnable increment =
          () -> {
            try (Session session = driver.session()) {
              session.executeWrite(
                  tx ->
                      tx.run(
                              "MATCH (c:Counter) SET c.n = $n",
                              Map.of("n", 1 + number(tx, "MATCH (c:Counter) RETURN c.n")))
                          .consume());
            }
          };
      Stream.generate(() -> CompletableFuture.runAsync(increment, threads))
          .limit(100)
          .toList()
          .forEach(CompletableFuture::join);
    }
    assertThat(number(one, "MATCH (c:Counter) RETURN c.n")).isEqualTo(100);
  }

  @Test
  void readModeRefusesWrites() {
    assertFails(
        () -> one.executeRead(tx -> tx.run("CREATE ()").consume()),
        "ClientError.Statement.AccessMode");
    try (var reading =
        driver.session(SessionConfig.builder().withDefaultAccessMode(AccessMode.READ).build())) {
      assertFails(() -> reading.run("CREATE ()").consume(), "ClientError.Statement.AccessMode");
    }
  }

  @Test
  void driversOwnTimeLimitHoldsAndIsNotRetried() {
    var brief = TransactionConfig.builder().withTimeout(Duration.ofMillis(50)).build();
    assertFails(
        () -> one.run("CALL spin(true)", brief).consume(),
        "ClientError.Transaction.TransactionTimedOut");
    var attempts = new AtomicInteger();
    assertFails(
        () ->
            one.executeWrite(
                tx -> {
                  attempts.incrementAndGet();
                  tx.run("CREATE (:Item {id: 1})");
                  return tx.run("CALL spin(true)").consume();
                },
                brief),
        "ClientError.Transaction.TransactionTimedOut");
    assertThat(attempts).hasValue(1);
    assertThat(items(one)).isZero();
  }
}
