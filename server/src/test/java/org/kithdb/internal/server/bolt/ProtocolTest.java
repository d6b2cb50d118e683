package org.kithdb.internal.server.bolt;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.kithdb.internal.server.bolt.RawBolt.BEGIN;
import static org.kithdb.internal.server.bolt.RawBolt.COMMIT;
import static org.kithdb.internal.server.bolt.RawBolt.HELLO;
import static org.kithdb.internal.server.bolt.RawBolt.IGNORED;
import static org.kithdb.internal.server.bolt.RawBolt.INVALID;
import static org.kithdb.internal.server.bolt.RawBolt.OK;
import static org.kithdb.internal.server.bolt.RawBolt.PULL;
import static org.kithdb.internal.server.bolt.RawBolt.RECORD;
import static org.kithdb.internal.server.bolt.RawBolt.RESET;
import static org.kithdb.internal.server.bolt.RawBolt.loggedIn;
import static org.kithdb.internal.server.bolt.RawBolt.run;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.buffer.Unpooled;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collections;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.kithdb.internal.server.auth.UsersFile;
import org.kithdb.internal.server.neo4j.Status;
import org.kithdb.server.Eventually;
import org.kithdb.server.Role;
import org.kithdb.server.Served;
import org.kithdb.server.Server;
import org.kithdb.server.ServerOptions;

/** What no driver does on request: old versions, broken messages, stalls and hang-ups. */
@Timeout(60)
class ProtocolTest {
  private Served served;

  @AfterEach
  void nothingIsLeftBehind() {
    try (Served last = served) {
      Eventually.holdsNothing(last);
    }
  }

  @ParameterizedTest
  @CsvSource({
    "0x01FF, 0x080805, 0x0405",
    "0x0205, 0x0405, 0x0205",
    "0x020404, 0x0005, 0x0404",
    "0x0104, 0x0004, 0x0104",
    "0x0504, 0x0005, 0x0005",
    "0x030805, 0x0006, 0",
    "0x0003, 0x0002, 0"
  })
  void firstOfferThatFitsIsTaken(int first, int second, int chosen) throws IOException {
    try (var client = new RawBolt(serve(new ServerOptions()))) {
      assertThat(client.offer(first, second)).isEqualTo(chosen);
      if (chosen == 0) {
        client.awaitHangUp();
      }
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {0x0004, 0x0404, 0x0005})
  void oldVersionLogsInWithItsGreeting(int version, @TempDir Path folder) throws IOException {
    var users = new UsersFile(folder.resolve("users"));
    users.add("ann", Role.READER, "sesame");
    serve(new ServerOptions().users(users.path()));
    try (var ann = new RawBolt(served);
        var stranger = new RawBolt(served)) {
      ann.offer(version);
      ann.send(
              Structure.of(
                  Request.HELLO,
                  Map.of("scheme", "basic", "principal", "ann", "credentials", "sesame")),
              run("RETURN 1"),
              PULL,
              Structure.of(Request.LOGOFF))
          .expect(OK, OK, RECORD, OK, INVALID);
      stranger.offer(version);
      stranger
          .send(HELLO, run("RETURN 1"))
          .expect("Neo.ClientError.Security.Unauthorized")
          .awaitHangUp();
    }
  }

  @Test
  void nothingRunsWithoutALogin() throws IOException {
    serve(new ServerOptions());
    for (Structure early :
        List.of(
            run("RETURN 1"),
            RESET,
            HELLO,
            Structure.of(Request.LOGON, Map.of("x", "x".repeat(9000))))) {
      try (var client = new RawBolt(served)) {
        client.offer(0x0405);
        client.send(HELLO, early).expect(OK, INVALID).awaitHangUp();
      }
    }
    try (var client = loggedIn(served);
        var web = new RawBolt(served)) {
      client.send(Structure.of(Request.LOGOFF), run("RETURN 1")).expect(OK, INVALID).awaitHangUp();
      web.send(new byte[] {'P', 'O', 'S', 'T'}).awaitHangUp();
    }
  }

  @Test
  void requestsAfterAFailureAreIgnoredUpToAReset() throws IOException {
    try (var client = loggedIn(serve(new ServerOptions()))) {
      client
          .send(BEGIN, run("CREATE (:Item {id: 1})"), PULL, run("oops"), PULL, COMMIT)
          .expect(OK, OK, OK, "Neo.ClientError.Statement.SyntaxError", IGNORED, IGNORED);
      client.send(RESET, Structure.of(Request.TELEMETRY, 1L)).expect(OK, OK);
      assertItems(client, 0);
      client.send(Structure.of(Request.GOODBYE)).awaitHangUp();
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "01",
        "B0",
        "B099",
        "B012",
        "B13FA1816E01",
        "B13FA1816E00",
        "B15409",
        "B11101",
        "B111A000",
        "B111A10101",
        "B111A181FF01",
        "B111A18178C7",
        "B111A18178D6FFFFFFFF",
        "B111A18178D27FFFFFFF",
        "B111A18178B144CB7FFFFFFFFFFFFFFF",
        "B111A1846D6F646501"
      })
  void messageThatIsMalformedOrOutOfTurnIsRefused(String hex) throws IOException {
    ByteBuf message =
        Chunks.write(Unpooled.buffer(), Unpooled.wrappedBuffer(HexFormat.of().parseHex(hex)));
    try (var client = loggedIn(serve(new ServerOptions()))) {
      client.send(ByteBufUtil.getBytes(message)).expect(INVALID).send(RESET).expect(OK);
    }
  }

  @Test
  void requestPastALimitIsRefusedInItsTurn() throws IOException {
    Object deep = Stream.<Object>iterate(1L, List::of).skip(100).findFirst().orElseThrow();
    try (var client = loggedIn(serve(new ServerOptions().requestBytes(2 << 20)))) {
      for (Object value : List.of("x".repeat(3 << 20), deep, Collections.nCopies(1_000_001, 1L))) {
        client
            .send(BEGIN, Structure.of(Request.RUN, "RETURN 1", Map.of("v", value), Map.of()), PULL)
            .expect(OK, INVALID, IGNORED)
            .send(RESET)
            .expect(OK);
      }
      client.send(BEGIN).expect(OK);
      for (int open = 0; open < 128; open++) {
        client.send(run("RETURN 1")).expect(OK);
      }
      client.send(run("RETURN 1")).expect(INVALID);
    }
  }

  @Test
  void resultThatCannotBeHeldUndoesItsWrite() throws IOException {
    serve(
        new ServerOptions()
            .requestBytes(1024)
            .resultBytes(100_000)
            .bufferBytes(100_000)
            .transactions(1));
    try (var holder = loggedIn(served);
        var client = loggedIn(served)) {
      String overloaded = "Neo.TransientError.Request.NoThreadsAvailable";
      client
          .send(run("CREATE (:Item {id: 1}) RETURN range(1, 50000)"))
          .expect("Neo.ClientError.General.TransactionOutOfMemoryError");
      holder.send(BEGIN, run("CALL bytes(90000)")).expect(OK, OK);
      client
          .send(RESET, run("CREATE (:Item {id: 1}) RETURN range(1, 20000)"))
          .expect(OK, overloaded);
      client.send(RESET, BEGIN).expect(OK, overloaded).send(RESET).expect(OK);
      assertItems(client, 0);
    }
  }

  @Test
  void resetStopsARunningStatement() throws Exception {
    try (var client = loggedIn(serve(new ServerOptions()))) {
      client.send(BEGIN, run("CREATE (:Item {id: 1})"), PULL, run("CALL spin(true)"), PULL, COMMIT);
      served.spinning.acquire();
      client.send(RESET).expect(OK, OK, OK, Status.TERMINATED, IGNORED, IGNORED, OK);
      assertItems(client, 0);
    }
  }

  @Test
  void writeThatWaitsForItsTurnHearsOfItsTimeoutOrItsReset() throws IOException {
    serve(new ServerOptions().transactionTime(Duration.ofDays(1)));
    Structure create = run("CREATE (:Item {id: 2})");
    try (var holder = served.database.beginWrite();
        var client = loggedIn(served)) {
      holder.query("CREATE (:Item {id: 1})");
      // From here on it cannot be parked.
      long _ = holder.commitNumber();

      client.send(create);
      Eventually.holds("the write waits", () -> served.callsInFlight() == 1);
      client.send(RESET).expect(Status.TERMINATED, OK);
      client
          .send(Structure.of(Request.BEGIN, Map.of("tx_timeout", 200L)), create)
          .expect(OK, "Neo.ClientError.Transaction.TransactionTimedOut")
          .send(RESET)
          .expect(OK);

      holder.commit();
      Eventually.holdsNothing(served);
      assertItems(client, 1);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"CALL bytes(100000)", "CALL spin(true)"})
  void droppedConnectionRollsBackAndFreesTheWriter(String last) throws Exception {
    try (var client = loggedIn(serve(new ServerOptions()))) {
      client.send(BEGIN, run("CREATE (:Item {id: 1})"), PULL, run(last)).expect(OK, OK, OK);
      Eventually.holds(
          "the last statement has started",
          () -> served.spinning.availablePermits() > 0 || served.bufferedBytes() > 0);
    }
    try (var next = loggedIn(served)) {
      next.send(run("CREATE (:Item {id: 2})"), PULL).expect(OK, OK);
      assertItems(next, 1);
    }
  }

  @Test
  void stalledClientsAreDropped() throws IOException {
    serve(
        new ServerOptions()
            .stallTime(Duration.ofMillis(500))
            .transactionTime(Duration.ofMillis(500)));
    try (var silent = new RawBolt(served);
        var nameless = new RawBolt(served);
        var idle = loggedIn(served);
        var halfSent = loggedIn(served);
        var unread = loggedIn(served)) {
      nameless.offer(0x0405);
      nameless.send(HELLO).expect(OK);
      idle.send(new byte[2]);
      halfSent.send(new byte[] {-1, -1, 0});
      unread.send(run("CALL bytes(100000)")).expect(OK);
      for (RawBolt stalled : List.of(silent, nameless, halfSent, unread)) {
        stalled.awaitHangUp();
      }
      assertItems(idle, 0);
    }
  }

  @Test
  void longPipelineIsAnsweredInOrder() throws IOException {
    try (var client = loggedIn(serve(new ServerOptions()))) {
      for (int i = 0; i < 300; i++) {
        client.send(run("RETURN " + i), PULL);
      }
      for (long i = 0; i < 300; i++) {
        assertThat(client.expect(OK).read().list(0, Long.class)).containsExactly(i);
        client.expect(OK);
      }
    }
  }

  @Test
  void shutdownAnswersWhatRunsAndRollsBackWhatIsOpen() throws Exception {
    serve(new ServerOptions());
    try (var running = loggedIn(served);
        var open = loggedIn(served)) {
      open.send(BEGIN, run("CREATE (:Item {id: 1})"), PULL).expect(OK, OK, OK);
      running.send(run("CALL spin(true)"), PULL);
      served.spinning.acquire();
      var closed = CompletableFuture.runAsync(served.server::close);
      Eventually.holds("the transaction has ended", () -> served.openTransactions() == 0);
      open.send(COMMIT).expect("Neo.TransientError.General.DatabaseUnavailable");
      served.stopSpinning.countDown();
      running.expect(OK, RECORD, OK).awaitHangUp();
      closed.join();
      int items = served.database.read(tx -> tx.count(tx.schema().table("Item")));
      assertThat(items).isZero();
    }
  }

  @Test
  void takenPortIsNamedAndBoltCanBeTurnedOff() {
    int taken = URI.create(serve(new ServerOptions()).server.boltUrl().orElseThrow()).getPort();
    ServerOptions options = new ServerOptions().port(0).boltPort(taken);
    assertThatThrownBy(() -> Server.start(served.database, options))
        .hasMessageContainingAll("port " + taken, "--bolt-port");
    try (var plain = Server.start(served.database, options.withoutBolt())) {
      assertThat(plain.boltUrl()).isEmpty();
    }
  }

  private Served serve(ServerOptions options) {
    served = new Served(options);
    return served;
  }

  private static void assertItems(RawBolt client, long count) throws IOException {
    assertThat(
            client
                .send(run("MATCH (i:Item) RETURN count(i)"), PULL)
                .expect(OK)
                .read()
                .list(0, Long.class))
        .containsExactly(count);
    client.expect(OK);
  }
}
