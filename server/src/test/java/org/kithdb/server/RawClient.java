package org.kithdb.server;

import static org.assertj.core.api.Assertions.assertThat;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.buffer.Unpooled;
import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.net.Socket;
import java.net.SocketException;
import java.util.Map;
import java.util.function.Consumer;
import org.kithdb.internal.wire.Frame;
import org.kithdb.internal.wire.ValueReader;
import org.kithdb.internal.wire.ValueWriter;

/** A plain socket to a test's server, which sends whatever it is told to. */
final class RawClient implements AutoCloseable {
  static final byte[] PREFACE = integer(Frame.PREFACE);
  static final byte[] HELLO = frame(Frame.HELLO, out -> out.writeZero(2));
  static final String OK = "OK";

  private final Socket socket = new Socket();
  private final DataInputStream in;
  private ByteBuf reply;

  RawClient(Served served) throws IOException {
    socket.setTcpNoDelay(true);
    socket.setSoTimeout(60_000);
    socket.connect(served.server.address());
    in = new DataInputStream(new BufferedInputStream(socket.getInputStream(), 256));
  }

  static RawClient loggedIn(Served served) throws IOException {
    var client = new RawClient(served);
    assertThat(client.send(PREFACE, HELLO).outcome()).isEqualTo(OK);
    return client;
  }

  static byte[] integer(int value) {
    return ByteBufUtil.getBytes(Unpooled.copyInt(value));
  }

  static byte[] frame(byte type, Consumer<ByteBuf> body) {
    return ByteBufUtil.getBytes(Frame.encode(1, type, Integer.MAX_VALUE, body));
  }

  static byte[] call(String procedure, Map<String, ?> parameters) {
    return frame(
        Frame.CALL,
        out -> {
          ValueWriter.count(out, 0);
          ValueWriter.string(out, procedure);
          ValueWriter.named(out, parameters);
        });
  }

  RawClient send(byte[]... parts) throws IOException {
    socket.getOutputStream().write(ByteBufUtil.getBytes(Unpooled.wrappedBuffer(parts)));
    return this;
  }

  /** Takes the next reply: {@link #OK}, or its error's code. */
  String outcome() throws IOException {
    reply = Unpooled.wrappedBuffer(in.readNBytes(in.readInt()));
    return reply.skipBytes(Integer.BYTES).readByte() == Frame.ROWS
        ? OK
        : new ValueReader(reply).string();
  }

  /** The message of the error whose code was just taken. */
  String message() {
    return new ValueReader(reply).string();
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
