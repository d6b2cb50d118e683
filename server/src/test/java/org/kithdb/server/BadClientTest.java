package org.kithdb.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.kithdb.server.RawClient.OK;
import static org.kithdb.server.RawClient.PREFACE;
import static org.kithdb.server.RawClient.call;
import static org.kithdb.server.RawClient.frame;
import static org.kithdb.server.RawClient.integer;

import java.io.IOException;
import java.net.SocketException;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.kithdb.client.CallException;
import org.kithdb.client.ErrorCode;
import org.kithdb.internal.wire.Frame;

@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class BadClientTest {
  private static final Duration BRIEF = Duration.ofMillis(400);
  private static final String LARGE = "x".repeat(100_000);
  private static final byte[] COUNT = call("count", Map.of());
  private static final byte[] LARGE_ECHO = call("echo", Map.of("value", LARGE));
  private static final byte[] BEGIN_WRITE = frame(Frame.BEGIN, out -> out.writeByte(1));

  private Served served;

  @AfterEach
  void nothingIsLeftBehind() {
    try (var ended = served) {
      Eventually.holdsNothing(ended);
      int items = ended.database.write(tx -> tx.count(ended.database.schema().table("Item")));
      assertThat(items).isZero();
    }
  }

  @Test
  void aMalformedBodyFailsOnlyItsOwnRequest() throws IOException {
    try (var client = serve(new ServerOptions())) {
      byte[] whole = call("echo", Map.of("value", List.of("text", 1.5)));
      for (int size = 0; size < whole.length - Frame.HEADER_BYTES; size++) {
        int kept = size;
        client.send(frame(Frame.CALL, out -> out.writeBytes(whole, Frame.HEADER_BYTES, kept)));
        assertThat(client.outcome()).isEqualTo("BAD_REQUEST");
      }
      assertThat(client.send(frame((byte) 99, out -> out.writeZero(100_000))).outcome())
          .isEqualTo("BAD_REQUEST");
      assertThat(client.send(frame(Frame.COMMIT, _ -> {})).outcome()).isEqualTo("BAD_REQUEST");
      assertThat(client.send(whole).outcome()).isEqualTo(OK);
    }
  }

  @ParameterizedTest
  @CsvSource({
    "-1, BAD_REQUEST",
    "4, BAD_REQUEST",
    "4093, REQUEST_TOO_LARGE",
    "2147483647, REQUEST_TOO_LARGE"
  })
  void aBadLengthEndsTheConnection(int length, String code) throws IOException {
    try (var client = serve(new ServerOptions().requestBytes(4096))) {
      assertThat(client.send(integer(length)).outcome()).isEqualTo(code);
      client.awaitHangUp();
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 2, 255})
  void anUnknownVersionIsRefusedByName(int version) throws IOException {
    served = new Served(new ServerOptions());
    try (var client = new RawClient(served)) {
      client.send(integer(0xF7_4B_49_00 | version), integer(-1));

      assertThat(client.outcome()).isEqualTo("BAD_REQUEST");
      assertThat(client.message()).contains("speaks version " + version, "server version 1");
      client.awaitHangUp();
    }
  }

  @Test
  void aStrangerCanOnlyLogIn() throws IOException {
    served = new Served(new ServerOptions());
    try (var caller = new RawClient(served);
        var talker = new RawClient(served)) {
      assertThat(caller.send(PREFACE, call("add", Map.of("id", 1))).outcome())
          .isEqualTo("UNAUTHENTICATED");
      caller.awaitHangUp();
      assertThat(talker.send(PREFACE, integer(2000)).outcome()).isEqualTo("REQUEST_TOO_LARGE");
      talker.awaitHangUp();
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 2, 4})
  void aStrangerWhoFallsSilentIsDropped(int sent) throws IOException {
    served = new Served(new ServerOptions().stallTime(BRIEF));
    try (var client = new RawClient(served)) {
      client.send(Arrays.copyOf(PREFACE, sent)).awaitHangUp();
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {2, 50_000})
  void aHalfSentFrameIsDropped(int sent) throws IOException {
    try (var client = serve(new ServerOptions().stallTime(BRIEF))) {
      client.send(Arrays.copyOf(LARGE_ECHO, sent)).awaitHangUp();
    }
  }

  @Test
  void fullBuffersRefuseLargeRequestsButNotSmallOnes() throws IOException {
    var options =
        new ServerOptions().requestBytes(150_000).resultBytes(150_000).bufferBytes(150_000);
    try (var hog = serve(options);
        var other = RawClient.loggedIn(served)) {
      hog.send(Arrays.copyOf(LARGE_ECHO, 100));
      Eventually.holds("it is charged", () -> served.service().budget().used() > 0);
      assertThat(other.send(COUNT).outcome()).isEqualTo(OK);
      assertThat(other.send(integer(100_000)).outcome()).isEqualTo("OVERLOADED");
    }
  }

  @Test
  void aConnectionPastTheLimitIsDropped() throws IOException {
    try (var first = serve(new ServerOptions().connections(1));
        var surplus = new RawClient(served)) {
      surplus.awaitHangUp();
      assertThat(first.send(COUNT).outcome()).isEqualTo(OK);
    }
  }

  @Test
  void aClientThatNeverReadsIsHeldBackAndThenDropped() throws IOException {
    try (var client = serve(new ServerOptions().stallTime(BRIEF))) {
      // Far more than the sockets' buffers and the calls in flight can hold.
      assertThatThrownBy(
              () -> {
                for (int i = 0; i < 4000; i++) {
                  client.send(LARGE_ECHO);
                }
              })
          .isInstanceOf(SocketException.class);
    }
  }

  @Test
  void aDropCancelsTheRunningCall() throws Exception {
    try (var client = serve(new ServerOptions())) {
      client.send(call("spin", Map.of("value", LARGE)));
      served.spinning.acquire();
      assertThat(served.service().budget().used()).isPositive();
    }
  }

  @Test
  void aDropRollsBackATransactionInTheMiddleOfACall() throws Exception {
    try (var client = serve(new ServerOptions());
        var queued = RawClient.loggedIn(served)) {
      client.send(
          BEGIN_WRITE, call("add", Map.of("id", 1)), call("spin", Map.of("value", 1)), LARGE_ECHO);
      served.spinning.acquire();
      queued.send(BEGIN_WRITE, call("add", Map.of("id", 2, "text", LARGE)));
      Eventually.holds(
          "both are open", () -> served.service().dispatcher().openTransactions() == 2);
    }
  }

  @Test
  void aCommitRefusedOnTheNetworkThreadLeavesTheTransactionToBeClosed() {
    served = new Served(new ServerOptions());
    try (var client = served.connect()) {
      try (var tx = client.beginWrite()) {
        var commit = tx.callAsync("spin", Map.of("value", 1)).thenRun(tx::commit);
        served.stopSpinning.countDown();
        assertThatThrownBy(commit::join).hasCauseInstanceOf(IllegalStateException.class);
      }
      Eventually.holdsNothing(served);
    }
  }

  @Test
  void anOversizedCallFailsAloneAndRollsBackItsTransaction() {
    served = new Served(new ServerOptions().requestBytes(4096));
    Map<String, ?> oversized = Map.of("id", 2, "text", LARGE);
    try (var client = served.connect();
        var tx = client.beginWrite()) {
      var other = client.callAsync("spin", Map.of("value", 1));
      assertThatThrownBy(() -> client.call("add", oversized))
          .isInstanceOfSatisfying(
              CallException.class,
              e -> assertThat(e.code()).isEqualTo(ErrorCode.REQUEST_TOO_LARGE));
      served.stopSpinning.countDown();
      assertThat(other.join().rows()).hasSize(1);

      tx.call("add", Map.of("id", 1));
      var _ = tx.callAsync("add", oversized);
      assertThatThrownBy(tx::commit)
          .isInstanceOfSatisfying(
              CallException.class,
              e -> assertThat(e.code()).isEqualTo(ErrorCode.REQUEST_TOO_LARGE));
    }
  }

  private RawClient serve(ServerOptions options) throws IOException {
    served = new Served(options);
    return RawClient.loggedIn(served);
  }
}
