package org.kithdb.internal.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Predicate;

/** Relays connections to a server, and cuts one in place of the answer to a certain request. */
public final class FailingLink implements AutoCloseable {
  private final ServerSocket listener = new ServerSocket(0, 0, InetAddress.getLoopbackAddress());

  /** The request is the one whose bytes hold {@code fatal}. The server does receive it. */
  public FailingLink(InetSocketAddress server, String fatal) throws IOException {
    this(server, request -> request.contains(fatal));
  }

  /** The request is any whose bytes, as Latin-1 text, pass {@code isFatal}. */
  public FailingLink(InetSocketAddress server, Predicate<String> isFatal) throws IOException {
    Thread.startVirtualThread(
        () -> {
          try {
            while (true) {
              Socket near = listener.accept();
              var far = new Socket(server.getAddress(), server.getPort());
              var doomed = new AtomicBoolean();
              relay(
                  near,
                  far,
                  request -> {
                    doomed.compareAndSet(false, isFatal.test(request));
                    return true;
                  });
              relay(far, near, _ -> !doomed.get());
            }
          } catch (IOException _) {
            // Closed.
          }
        });
  }

  private static void relay(Socket from, Socket to, Predicate<String> passes) {
    Thread.startVirtualThread(
        () -> {
          try (from;
              to) {
            byte[] bytes = new byte[1 << 16];
            int count;
            while ((count = from.getInputStream().read(bytes)) > 0
                && passes.test(new String(bytes, 0, count, ISO_8859_1))) {
              to.getOutputStream().write(bytes, 0, count);
            }
          } catch (IOException _) {
            // The other direction has closed both.
          }
        });
  }

  public String url() {
    return "bolt://127.0.0.1:" + listener.getLocalPort();
  }

  @Override
  public void close() throws IOException {
    listener.close();
  }
}
