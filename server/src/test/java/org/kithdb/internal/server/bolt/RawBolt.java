package org.kithdb.internal.server.bolt;

import static org.assertj.core.api.Assertions.assertThat;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.buffer.Unpooled;
import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.Socket;
import java.net.SocketException;
import java.net.URI;
import java.util.Arrays;
import java.util.Map;
import org.kithdb.server.Served;

/** A plain socket to a test's Bolt port, which sends whatever it is told to. */
final class RawBolt implements AutoCloseable {
  static final String OK = "SUCCESS";
  static final String IGNORED = "IGNORED";
  static final String RECORD = "RECORD";
  static final String INVALID = "Neo.ClientError.Request.Invalid";

  static final Structure HELLO = Structure.of(Request.HELLO, Map.of("user_agent", "test"));
  static final Structure LOGON = Structure.of(Request.LOGON, Map.of("scheme", "none"));
  static final Structure BEGIN = Structure.of(Request.BEGIN, Map.of());
  static final Structure PULL = Structure.of(Request.PULL, Map.of("n", -1L));
  static final Structure COMMIT = Structure.of(Request.COMMIT);
  static final Structure RESET = Structure.of(Request.RESET);

  private final Socket socket;
  private final DataInputStream in;

  RawBolt(Served served) throws IOException {
    socket =
        new Socket(
            served.server.address().getAddress(),
            URI.create(served.server.boltUrl().orElseThrow()).getPort());
    socket.setTcpNoDelay(true);
    socket.setSoTimeout(30_000);
    in = new DataInputStream(new BufferedInputStream(socket.getInputStream()));
  }

  static RawBolt loggedIn(Served served) throws IOException {
    var client = new RawBolt(served);
    assertThat(client.offer(0x0405)).isEqualTo(0x0405);
    return client.send(HELLO, LOGON).expect(OK, OK);
  }

  static Structure run(String query) {
    return Structure.of(Request.RUN, query, Map.of(), Map.of());
  }

  static byte[] chunked(Structure... messages) {
    ByteBuf out = Unpooled.buffer();
    for (Structure message : messages) {
      Chunks.write(out, PackWriter.write(Unpooled.buffer(), message));
    }
    return ByteBufUtil.getBytes(out);
  }

  int offer(int... versions) throws IOException {
    return send(ByteBufUtil.getBytes(
            Unpooled.wrappedBuffer(
                Unpooled.copyInt(Handshake.PREFACE), Unpooled.copyInt(Arrays.copyOf(versions, 4)))))
        .in
        .readInt();
  }

  RawBolt send(Structure... messages) throws IOException {
    return send(chunked(messages));
  }

  RawBolt send(byte[] bytes) throws IOException {
    socket.getOutputStream().write(bytes);
    return this;
  }

  boolean hasReply() {
    try {
      return in.available() > 0;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  Structure read() throws IOException {
    return PackReader.message(readBytes(), Version.NEWEST);
  }

  ByteBuf readBytes() throws IOException {
    ByteBuf body = Unpooled.buffer();
    for (int length; (length = in.readUnsignedShort()) > 0; ) {
      body.writeBytes(in.readNBytes(length));
    }
    return body;
  }

  /** Takes replies, each of which is a kind or a failure's status. */
  RawBolt expect(String... outcomes) throws IOException {
    for (String outcome : outcomes) {
      Structure reply = read();
      Object found =
          switch (reply.tag()) {
            case Response.SUCCESS -> OK;
            case Response.RECORD -> RECORD;
            case Response.IGNORED -> IGNORED;
            default -> reply.map(0).get("code");
          };
      assertThat(found).as("%.300s", reply).isEqualTo(outcome);
    }
    return this;
  }

  /** Waits for the server to hang up without another word. */
  void awaitHangUp() throws IOException {
    try {
      assertThat(in.read()).isEqualTo(-1);
    } catch (SocketException _) {
      // A reset, because the server left bytes unread.
    }
  }

  @Override
  public void close() throws IOException {
    socket.close();
  }
}
