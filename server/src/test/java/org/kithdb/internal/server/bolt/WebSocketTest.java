package org.kithdb.internal.server.bolt;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.kithdb.internal.server.bolt.RawBolt.HELLO;
import static org.kithdb.internal.server.bolt.RawBolt.LOGON;
import static org.kithdb.internal.server.bolt.RawBolt.PULL;
import static org.kithdb.internal.server.bolt.RawBolt.chunked;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.buffer.Unpooled;
import io.netty.channel.embedded.EmbeddedChannel;
import io.netty.handler.codec.http.websocketx.BinaryWebSocketFrame;
import io.netty.handler.codec.http.websocketx.WebSocket13FrameEncoder;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.Socket;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.WebSocket;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.kithdb.server.Eventually;
import org.kithdb.server.Served;
import org.kithdb.server.ServerOptions;

/** Bolt through the JDK's WebSocket client, and what no such client would send. */
@Timeout(60)
class WebSocketTest {
  static final String UPGRADE =
      """
      GET / HTTP/1.1\r
      Host: localhost:7687\r
      Upgrade: websocket\r
      Connection: Upgrade\r
      Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r
      Sec-WebSocket-Version: 13\r
      \r
      """;
  static final byte[] OFFER = Unpooled.copyInt(Handshake.PREFACE, 0x0405, 0, 0, 0).array();

  private final Served served = new Served(new ServerOptions().stallTime(Duration.ofSeconds(2)));

  @AfterEach
  void nothingIsLeftBehind() {
    try (served) {
      Eventually.holdsNothing(served);
    }
  }

  @Test
  void messagesTravelInFramesOfAnySize() throws Exception {
    var received = new ByteArrayOutputStream();
    var closed = new CompletableFuture<Integer>();
    var pong = new CompletableFuture<Byte>();
    var listener =
        new WebSocket.Listener() {
          @Override
          public CompletionStage<?> onBinary(WebSocket socket, ByteBuffer data, boolean last) {
            received.writeBytes(ByteBufUtil.getBytes(Unpooled.wrappedBuffer(data)));
            return WebSocket.Listener.super.onBinary(socket, data, last);
          }

          @Override
          public CompletionStage<?> onPong(WebSocket socket, ByteBuffer data) {
            pong.complete(data.get());
            return WebSocket.Listener.super.onPong(socket, data);
          }

          @Override
          public CompletionStage<?> onClose(WebSocket socket, int status, String reason) {
            closed.complete(status);
            return null;
          }
        };
    String text = "x".repeat(300_000);
    try (var http = HttpClient.newHttpClient()) {
      URI uri = URI.create(served.server.boltUrl().orElseThrow().replace("bolt", "ws"));
      WebSocket socket =
          http.newWebSocketBuilder()
              .header("Origin", served.server.url())
              .buildAsync(uri, listener)
              .join();
      for (byte each : OFFER) {
        socket.sendBinary(ByteBuffer.wrap(new byte[] {each}), false).join();
      }
      socket.sendBinary(ByteBuffer.wrap(chunked(HELLO, LOGON)), true).join();
      Eventually.holds(
          "the login is answered",
          () -> received.toString(ISO_8859_1).endsWith("\u00B1p\u00A0\0\0"));
      socket.sendPing(ByteBuffer.wrap(new byte[] {7})).join();
      assertThat(pong.join()).isEqualTo((byte) 7);
      Structure echo = Structure.of(Request.RUN, "RETURN $v", Map.of("v", text), Map.of());
      socket
          .sendBinary(ByteBuffer.wrap(chunked(echo, PULL, Structure.of(Request.GOODBYE))), true)
          .join();
      assertThat(closed.join()).isEqualTo(WebSocket.NORMAL_CLOSURE);
    }
    assertThat(received.toString(ISO_8859_1))
        .startsWith("\0\0\4\5")
        .contains(new String(chunked(Structure.of(Response.RECORD, List.of(text))), ISO_8859_1));
  }

  @Test
  void onlyTheServersOwnPagesMayConnect() throws IOException {
    int pages = served.server.address().getPort();
    for (String origin : List.of("http://localhost:" + pages, "https://localhost:7687")) {
      assertThat(answerTo(from(origin))).startsWith("HTTP/1.1 101");
    }
    for (String origin :
        List.of(
            "http://other.example:" + pages, "http://localhost:1", "http://localhost", "null")) {
      assertThat(answerTo(from(origin))).startsWith("HTTP/1.1 403");
    }
    assertThat(answerTo(UPGRADE)).startsWith("HTTP/1.1 101");
    assertThat(answerTo(UPGRADE.replace("localhost", "other.example"))).startsWith("HTTP/1.1 403");
    assertThat(answerTo(UPGRADE.replace("Key", "Lock"))).startsWith("HTTP/1.1 400");
    assertThat(answerTo("GET / HTTP/1.1\r\nHost: localhost\r\n\r\n")).startsWith("HTTP/1.1 400");
  }

  @Test
  void badFramesAndStallsEndTheConnection() throws IOException {
    try (Socket text = upgraded();
        Socket huge = upgraded();
        Socket stranger = upgraded();
        Socket silent = upgraded();
        Socket halfFrame = upgraded();
        Socket halfUpgrade = open("GET / HT")) {
      text.getOutputStream().write(new byte[] {(byte) 0x81, (byte) 0x80, 0, 0, 0, 0});
      huge.getOutputStream().write(frame(new byte[17 << 20]), 0, 14);
      stranger
          .getOutputStream()
          .write(frame(new byte[1 << 20]), 0, 14 + WebSocketFrames.SMALL_BYTES + 1);
      halfFrame.getOutputStream().write(frame(OFFER));
      halfFrame.getOutputStream().write(frame(chunked(HELLO, LOGON)));
      halfFrame.getOutputStream().write(frame(new byte[100]), 0, 50);
      assertThat(closeCode(text)).isEqualTo(1003);
      assertThat(closeCode(huge)).isEqualTo(1009);
      assertThat(closeCode(stranger)).isEqualTo(1009);
      assertThat(closeCode(silent)).isEqualTo(1000);
      assertThat(halfFrame.getInputStream().readAllBytes()).contains(0x88);
      assertThat(halfUpgrade.getInputStream().read()).isEqualTo(-1);
    }
  }

  @Test
  void readWaitsForAClientThatTakesNothingUntilItIsDropped() throws IOException {
    try (Socket socket = upgraded()) {
      socket.getOutputStream().write(frame(OFFER));
      socket
          .getOutputStream()
          .write(
              frame(
                  chunked(
                      HELLO,
                      LOGON,
                      RawBolt.run(
                          "UNWIND range(1, 1000000) AS i CALL bytes(10000) YIELD value RETURN value"),
                      PULL)));
      Eventually.holds("the read streams", () -> served.streams() == 1);
      assertThat(served.bufferedBytes()).isLessThan(1 << 20);
      Eventually.holdsNothing(served);
    }
  }

  @Test
  void frameOfManyRequestsIsCountedWhileTheyWaitAndAnsweredWhole() throws Exception {
    byte[] requests =
        chunked(
            Collections.nCopies(30_000, Structure.of(Request.TELEMETRY, 1L))
                .toArray(Structure[]::new));
    ByteBuf all = Unpooled.wrappedBuffer(requests, chunked(Structure.of(Request.GOODBYE)));
    try (Socket socket = upgraded()) {
      socket.getOutputStream().write(frame(OFFER));
      socket
          .getOutputStream()
          .write(frame(chunked(HELLO, LOGON, RawBolt.run("CALL spin(true)"), PULL)));
      served.spinning.acquire();
      socket.getOutputStream().write(frame(ByteBufUtil.getBytes(all)));
      Eventually.holds("the frame is counted", () -> served.bufferedBytes() == all.readableBytes());
      served.stopSpinning.countDown();
      String answers = new String(socket.getInputStream().readAllBytes(), ISO_8859_1);
      assertThat(answers.split("\u00B1p\u00A0", -1)).hasSize(30_002);
    }
  }

  /** A client's binary frame, whose mask changes nothing. */
  static byte[] frame(byte[] payload) {
    var channel = new EmbeddedChannel(new WebSocket13FrameEncoder(() -> 0));
    channel.writeOutbound(new BinaryWebSocketFrame(Unpooled.wrappedBuffer(payload)));
    ByteBuf bytes = Unpooled.buffer();
    channel.outboundMessages().forEach(part -> bytes.writeBytes((ByteBuf) part));
    channel.finishAndReleaseAll();
    return ByteBufUtil.getBytes(bytes);
  }

  private static String from(String origin) {
    return UPGRADE.replace("Upgrade: w", "Origin: " + origin + "\r\nUpgrade: w");
  }

  private static int closeCode(Socket socket) throws IOException {
    ByteBuf frame = Unpooled.wrappedBuffer(socket.getInputStream().readNBytes(4));
    assertThat(frame.getUnsignedByte(0)).isEqualTo((short) 0x88);
    return frame.getUnsignedShort(2);
  }

  private String answerTo(String request) throws IOException {
    try (Socket socket = open(request)) {
      return head(socket);
    }
  }

  private Socket upgraded() throws IOException {
    Socket socket = open(UPGRADE);
    assertThat(head(socket)).startsWith("HTTP/1.1 101");
    return socket;
  }

  private Socket open(String first) throws IOException {
    var socket =
        new Socket(
            served.server.address().getAddress(),
            URI.create(served.server.boltUrl().orElseThrow()).getPort());
    socket.setSoTimeout(30_000);
    socket.getOutputStream().write(first.getBytes(ISO_8859_1));
    return socket;
  }

  private static String head(Socket socket) throws IOException {
    var head = new StringBuilder();
    for (int next; head.indexOf("\r\n\r\n") < 0 && (next = socket.getInputStream().read()) >= 0; ) {
      head.append((char) next);
    }
    return head.toString();
  }
}
