package org.kithdb.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.kithdb.Database;
import org.kithdb.client.CallException;
import org.kithdb.client.CallResult;
import org.kithdb.client.Caller;
import org.kithdb.client.ErrorCode;
import org.kithdb.client.RemoteProcedure;
import org.kithdb.procedure.Nothing;
import org.kithdb.server.Served.Item;

@Timeout(60)
class RpcTest {
  private static final Map<String, Object> NONE = Map.of();

  @Test
  void everyKindOfValueComesBackAsItWent() {
    List<Object> values =
        Arrays.asList(
            null,
            true,
            -7,
            Long.MIN_VALUE,
            Double.NaN,
            "é\0東",
            LocalDate.of(1, 2, 3),
            Instant.ofEpochSecond(-1, 5),
            Map.of("a", List.of()));
    try (var served = new Served(new ServerOptions());
        var client = served.connect()) {
      assertThat(client.call("echo", Map.of("value", values)).maps())
          .containsExactly(Map.of("value", values));
      assertThat(client.procedures())
          .extracting(RemoteProcedure::name)
          .contains("echo", "pagerank");
    }
  }

  @Test
  void pipelinedWritesAreAllCommitted(@TempDir Path folder) {
    try (var served = new Served(Database.open(folder), new ServerOptions());
        var client = served.connect()) {
      var replies =
          LongStream.range(0, 5000)
              .mapToObj(id -> client.callAsync("add", new Item(id, "n" + id), Item.class))
              .toList();
      assertThat(replies.stream().map(CompletableFuture::join).toList().getLast())
          .containsExactly(new Item(4999, "n4999"));
      assertThat(count(client)).isEqualTo(5000);
    }
  }

  @Test
  void failuresCarryACodeAndChangeNothing() {
    try (var served = new Served(new ServerOptions().resultBytes(2000));
        var client = served.connect()) {
      client.call("add", Map.of("id", 1));
      fails(() -> client.call("add", Map.of("id", 1)), ErrorCode.CONSTRAINT, "1");
      fails(
          () -> client.call("add", Map.of("id", 1.5)), ErrorCode.BAD_REQUEST, "id must be <long>");
      fails(
          () -> client.call("echo", Map.of("value", Collections.nCopies(1_000_001, Map.of()))),
          ErrorCode.BAD_REQUEST,
          "too many values");
      fails(() -> client.call("ad", NONE), ErrorCode.NOT_FOUND, "Did you mean add?");
      fails(
          () -> client.call("add", Map.of("id", 2, "text", "x".repeat(3000))),
          ErrorCode.LIMIT,
          "2000 bytes");
      assertThat(count(client)).isEqualTo(1);
    }
  }

  @Test
  void shortReadsMoveToTheEventLoopAndALongOneMovesOff() throws Exception {
    try (var served = new Served(new ServerOptions());
        var client = served.connect()) {
      while (!client.call("thread", NONE).rows().toString().contains("kith-loop")) {
        client.call("spin", NONE);
      }
      IntStream.range(0, 200).forEach(_ -> client.call("spin", NONE));
      var spin = client.callAsync("spin", Map.of("value", 1));
      served.spinning.acquire();
      assertThat(count(client)).isZero();
      served.stopSpinning.countDown();
      assertThat(spin.join().rows().toString()).contains("kith-worker");
    }
  }

  @Test
  void overloadIsRefusedAndADroppedClientsWorkIsCancelled() throws Exception {
    try (var served = new Served(new ServerOptions().callsInFlight(1));
        var client = served.connect()) {
      CompletableFuture<CallResult> spin;
      try (var other = served.connect()) {
        spin = other.callAsync("spin", Map.of("value", 1));
        served.spinning.acquire();
        fails(() -> count(client), ErrorCode.OVERLOADED, "1 calls");
      }
      assertThatThrownBy(spin::join).hasMessageContaining("may or may not");
      while (client.callAsync("count", NONE).handle((rows, _) -> rows == null).join()) {
        Thread.sleep(5);
      }
    }
  }

  @Test
  void aCallEndsAtItsTimeLimit() {
    try (var served = new Served(new ServerOptions().queryTime(Duration.ofMillis(50)));
        var client = served.connect()) {
      fails(
          () -> client.call("spin", Map.of("value", 1)), ErrorCode.TIMEOUT, "Nothing was changed");
    }
  }

  @Test
  void writesBehindOneThatKeepsTheTurnEndAtTheirOwnTimeLimit() {
    var options =
        new ServerOptions().queryTime(Duration.ofMillis(50)).transactionTime(Duration.ofDays(1));
    try (var served = new Served(options);
        var client = served.connect()) {
      try (var holder = served.database.beginWrite();
          var open = client.beginWrite()) {
        long _ = holder.commitNumber();
        fails(() -> client.call("add", Map.of("id", 1)), ErrorCode.TIMEOUT, "Nothing was changed");
        fails(() -> client.call("add", Map.of("id", 2)), ErrorCode.TIMEOUT, "Nothing was changed");
        fails(() -> open.call("add", Map.of("id", 3)), ErrorCode.TIMEOUT, "Nothing was changed");
      }
      Eventually.holdsNothing(served);
      served.server.close();
      int items = served.database.read(tx -> tx.count(tx.schema().table("Item")));
      assertThat(items).isZero();
      assertThat(served.callsInFlight()).as("each was answered once").isZero();
    }
  }

  @Test
  void openTransactionsOverlapAndTheLoserOfAKeyIsTold() {
    try (var served = new Served(new ServerOptions());
        var client = served.connect();
        var first = client.beginWrite();
        var second = client.beginWrite();
        var loser = client.beginWrite()) {
      first.call("add", Map.of("id", 1));
      second.call("add", Map.of("id", 2));
      loser.call("add", Map.of("id", 2));
      second.commit();
      first.commit();

      fails(loser::commit, ErrorCode.CONFLICT, "Run it again");
      assertThat(served.database.<Integer>read(tx -> tx.count(tx.schema().table("Item"))))
          .isEqualTo(2);
    }
  }

  @Test
  void aTransactionIsAllOrNothing() {
    try (var served = new Served(new ServerOptions());
        var client = served.connect()) {
      try (var snapshot = client.beginRead();
          var tx = client.beginWrite()) {
        tx.call("add", Map.of("id", 1));
        assertThat(count(tx)).isEqualTo(1);
        assertThat(count(client)).isZero();
        tx.commit();
        assertThat(count(snapshot)).isZero();
      }
      try (var tx = client.beginWrite()) {
        tx.call("add", Map.of("id", 2));
        fails(() -> tx.call("add", Map.of("id", 1)), ErrorCode.CONSTRAINT, "1");
        fails(tx::commit, ErrorCode.CONSTRAINT, "rolled back");
      }
      try (var other = served.connect()) {
        other.beginWrite().call("add", Map.of("id", 3));
      }
      client.call("add", Map.of("id", 4));
      assertThat(count(client)).isEqualTo(2);
    }
  }

  @Test
  void closingAnswersWhatWasAccepted() throws Exception {
    try (var served = new Served(new ServerOptions());
        var client = served.connect()) {
      var spin = client.callAsync("spin", Map.of("value", 1));
      served.spinning.acquire();
      var closed = CompletableFuture.runAsync(served.server::close);
      while (client.callAsync("count", NONE).handle((rows, _) -> rows != null).join()) {
        Thread.sleep(5);
      }
      served.stopSpinning.countDown();
      assertThat(spin.join().rows()).hasSize(1);
      closed.join();
      fails(served::connect, ErrorCode.UNAVAILABLE, "No Kith server");
    }
  }

  private static int count(Caller caller) {
    return caller.call("count", new Nothing(), Served.Count.class).getFirst().count();
  }

  private static void fails(Runnable call, ErrorCode code, String text) {
    assertThatThrownBy(call::run)
        .hasMessageContaining(text)
        .isInstanceOfSatisfying(CallException.class, e -> assertThat(e.code()).isEqualTo(code));
  }
}
