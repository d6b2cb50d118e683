package org.kithdb.internal.server.bolt;

import static org.assertj.core.api.Assertions.assertThat;
import static org.kithdb.internal.server.bolt.Drivers.assertFails;
import static org.kithdb.internal.server.bolt.Drivers.items;
import static org.kithdb.internal.server.bolt.RawBolt.BEGIN;
import static org.kithdb.internal.server.bolt.RawBolt.COMMIT;
import static org.kithdb.internal.server.bolt.RawBolt.OK;
import static org.kithdb.internal.server.bolt.RawBolt.PULL;
import static org.kithdb.internal.server.bolt.RawBolt.RECORD;
import static org.kithdb.internal.server.bolt.RawBolt.RESET;
import static org.kithdb.internal.server.bolt.RawBolt.loggedIn;
import static org.kithdb.internal.server.bolt.RawBolt.run;

import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.kithdb.internal.server.neo4j.Status;
import org.kithdb.server.Eventually;
import org.kithdb.server.Served;
import org.kithdb.server.ServerOptions;
import org.neo4j.driver.Driver;
import org.neo4j.driver.Result;
import org.neo4j.driver.Session;
import org.neo4j.driver.Transaction;

@Timeout(60)
class BoltStreamingTest {
  private static final int ROWS = 10_000;

  /** A megabyte, which is more than a result or a statement's memory may have here. */
  private static final String LARGE =
      "UNWIND range(1, %s) AS i RETURN i, '%s' AS text".formatted(ROWS, "x".repeat(100));

  private static final String ENDLESS =
      "UNWIND range(1, 1000000) AS a UNWIND range(1, 1000000) AS b RETURN b";
  private static final Structure PULL_ONE = Structure.of(Request.PULL, Map.of("n", 1L));
  private static final Structure DISCARD = Structure.of(Request.DISCARD, Map.of("n", -1L));
  private static final Duration DAY = Duration.ofDays(1);

  private Served served;

  @AfterEach
  void nothingIsLeftBehind() {
    try (Served last = served) {
      Eventually.holdsNothing(last);
    }
  }

  @Test
  void resultMayExceedTheLimitsOnMemory() {
    try (Driver driver = Drivers.connect(serve(options()));
        Session session = driver.session()) {
      assertWhole(session.run(LARGE));
      session.executeRead(tx -> assertWhole(tx.run(LARGE)));
      session.executeWrite(
          tx -> {
            tx.run("CREATE (:Item {id: 1})");
            return assertWhole(tx.run(LARGE));
          });
    }
  }

  @Test
  void openResultsOfATransactionInterleaveWithEachOtherAndWithWrites() {
    try (Driver driver = Drivers.connect(serve(options()));
        Session session = driver.session()) {
      try (Transaction tx = session.beginTransaction()) {
        Result first = tx.run(LARGE);
        Result second = tx.run(LARGE);
        for (int i = 1; i <= ROWS; i++) {
          assertThat(first.next().get("i").asInt()).isEqualTo(i);
          assertThat(second.next().get("i").asInt()).isEqualTo(i);
          if (i % 2500 == 0) {
            tx.run("CREATE (:Item {id: $id})", Map.of("id", i));
          }
        }
        assertThat(first.hasNext() || second.hasNext()).isFalse();
        tx.commit();
      }
      assertThat(items(session)).isEqualTo(4);
    }
  }

  @Test
  void failureFollowsTheRecordsThatCameBeforeIt() {
    try (Driver driver = Drivers.connect(serve(options()));
        Session session = driver.session()) {
      var seen = new AtomicInteger();
      Result result = session.run(LARGE + ", 1 / (" + ROWS + " - i)");
      assertFails(
          () -> result.forEachRemaining(_ -> seen.incrementAndGet()),
          "ClientError.Statement.ArithmeticError");
      assertThat(seen.get()).isBetween(ROWS / 2, ROWS - 1);
      assertThat(items(session)).isZero();
    }
  }

  @Test
  void slowStatementsRecordsLeaveBeforeItEnds() throws IOException {
    try (var client = loggedIn(serve(options()))) {
      client
          .send(run("RETURN 1 AS value UNION ALL CALL spin(1) YIELD value RETURN value"), PULL)
          .expect(OK, RECORD);
      served.stopSpinning.countDown();
      client.expect(RECORD, OK);
    }
  }

  @Test
  void discardCommitResetAndHangUpEachEndARead() throws IOException {
    try (var client = loggedIn(serve(options()))) {
      client.send(run(ENDLESS), PULL_ONE, DISCARD).expect(OK, RECORD, OK, OK);
      client.send(BEGIN, run(ENDLESS), PULL_ONE, COMMIT).expect(OK, OK, RECORD, OK, OK);
      client.send(run(ENDLESS)).expect(OK).send(RESET).expect(OK);
      client.send(BEGIN, run(ENDLESS)).expect(OK, OK).send(RESET).expect(OK);
      Eventually.holdsNothing(served);

      client.send(run(ENDLESS), PULL).expect(OK, RECORD).send(RESET);
      Structure reply = client.read();
      while (reply.tag() == Response.RECORD) {
        reply = client.read();
      }
      assertThat(reply.map(0)).containsEntry("code", Status.TERMINATED);
      client.expect(OK).send(run(ENDLESS), PULL).expect(OK, RECORD);
    }
  }

  @Test
  void stalledReadsHoldUpNobodyUpToTheirLimit() throws IOException {
    int stalled = 7 * Runtime.getRuntime().availableProcessors() + 1;
    serve(options().transactions(stalled));
    List<RawBolt> clients = new ArrayList<>();
    try (var other = loggedIn(served)) {
      for (int i = 0; i < stalled; i++) {
        clients.add(loggedIn(served).send(run(ENDLESS)).expect(OK));
      }
      Eventually.holds("all wait for their clients", () -> served.streams() == stalled);
      other.send(run("RETURN 1"), PULL).expect(OK, RECORD, OK);
      other.send(run("CREATE (:Item {id: 1})"), PULL).expect(OK, OK);

      other.send(run(ENDLESS));
      Eventually.holds(
          "it has been refused", () -> other.hasReply() && served.callsInFlight() == stalled);
      Structure reply = other.send(PULL).read();
      while (reply.tag() != Response.FAILURE) {
        reply = other.read();
      }
      assertThat(reply.map(0).get("message")).asString().contains("results that stream");
    } finally {
      for (RawBolt client : clients) {
        client.close();
      }
    }
  }

  @Test
  void clientThatStopsPullingOrReadingIsDropped() throws IOException {
    Duration brief = Duration.ofMillis(500);
    serve(options().transactionTime(brief).stallTime(brief));
    try (var idle = loggedIn(served)) {
      idle.send(run(ENDLESS)).expect(OK).awaitHangUp();
    }
    try (var deaf = loggedIn(served)) {
      deaf.send(run(ENDLESS), PULL).expect(OK);
      Eventually.holdsNothing(served);
    }
  }

  @Test
  void shutdownEndsReadsThatWaitForTheirClients() throws IOException {
    try (var alone = loggedIn(serve(options()));
        var inside = loggedIn(served)) {
      alone.send(run(ENDLESS)).expect(OK);
      inside.send(BEGIN, run(ENDLESS)).expect(OK, OK);
      served.server.close();
      alone.awaitHangUp();
      inside.awaitHangUp();
    }
  }

  @Test
  void waitingForTheClientUsesUpNoneOfAReadsTime() throws IOException {
    try (var client = loggedIn(serve(options()));
        var clock = loggedIn(served)) {
      Map<String, Long> limit = Map.of("tx_timeout", 1500L);
      client.send(run(LARGE), DISCARD).expect(OK, OK);
      client.send(Structure.of(Request.RUN, LARGE, Map.of(), limit)).expect(OK);
      clock
          .send(Structure.of(Request.RUN, "CALL spin(true)", Map.of(), limit))
          .expect("Neo.ClientError.Transaction.TransactionTimedOut");
      client.send(PULL);
      for (int i = 0; i < ROWS; i++) {
        client.expect(RECORD);
      }
      client.expect(OK);
    }
  }

  @Test
  void stalledReadEarnsNoTimeToHoldTheWriter() throws IOException {
    try (var holder = loggedIn(serve(options()));
        var other = loggedIn(served)) {
      holder
          .send(
              Structure.of(Request.BEGIN, Map.of("tx_timeout", 1500L)),
              run("CREATE (:Item {id: 1})"),
              run(ENDLESS))
          .expect(OK, OK, OK);
      other.send(run("CREATE (:Item {id: 1})"), PULL).expect(OK, OK);
    }
  }

  @Test
  void writeIsCommittedOrUndoneBeforeItsFirstRecord() throws IOException {
    String write = "UNWIND range(1, 3000) AS i CREATE () RETURN '" + "x".repeat(100) + "'";
    try (var unread = loggedIn(serve(options().resultBytes(1 << 20).queryBytes(16 << 20)));
        var other = loggedIn(served)) {
      other
          .send(run(write + ", 1 / (3000 - i)"))
          .expect("Neo.ClientError.Statement.ArithmeticError");
      unread.send(run(write)).expect(OK);
      other
          .send(RESET, run("CREATE () WITH 1 AS one MATCH (n) RETURN count(n)"), PULL)
          .expect(OK, OK);
      assertThat(other.read().list(0, Long.class)).containsExactly(3001L);
    }
  }

  @Test
  void discardedReadIsCheckedAsFarAsItWent() {
    String read =
        "MATCH (i:Item) WITH count(i) AS n UNWIND range(1, 1000000) AS a UNWIND range(1, 1000000) AS b RETURN n";
    try (Driver driver = Drivers.connect(serve(options()));
        Session session = driver.session();
        Session other = driver.session()) {
      try (Transaction tx = session.beginTransaction()) {
        tx.run(read).consume();
        other.run("CREATE (:Unrelated)").consume();
        tx.run("CREATE (:Item {id: 1})").consume();
        tx.commit();
      }
      try (Transaction tx = session.beginTransaction()) {
        tx.run(read).consume();
        other.run("CREATE (:Item {id: 2})").consume();
        assertFails(() -> tx.run("CREATE ()").consume(), "TransientError.Transaction.Outdated");
      }
    }
  }

  private static int assertWhole(Result result) {
    int count = 0;
    while (result.hasNext()) {
      assertThat(result.next().get("i").asInt()).isEqualTo(++count);
    }
    assertThat(count).isEqualTo(ROWS);
    return count;
  }

  private static ServerOptions options() {
    return new ServerOptions()
        .resultBytes(100_000)
        .queryBytes(500_000)
        .queryTime(DAY)
        .transactionTime(DAY)
        .stallTime(DAY);
  }

  private Served serve(ServerOptions options) {
    served = new Served(options);
    return served;
  }
}
