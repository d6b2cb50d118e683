package org.kithdb.server.console;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.concurrent.atomic.AtomicInteger;

/** Passes bytes to and from a server, but can cut a connection at some chosen text. */
final class CuttingProxy implements AutoCloseable {
  private final AtomicInteger cuts = new AtomicInteger();
  private volatile String trigger = "";

  private final ServerSocket listener;

  CuttingProxy(InetSocketAddress server) throws IOException {
    listener = new ServerSocket(0, 0, server.getAddress());
    Thread.startVirtualThread(() -> accept(server));
  }

  /** Loses the next so many requests or answers that hold a text, with their connections. */
  void cutAt(String text, int times) {
    trigger = text;
    cuts.set(times);
  }

  String url() {
    return "http://127.0.0.1:" + listener.getLocalPort();
  }

  @Override
  public void close() throws IOException {
    listener.close();
  }

  private void accept(InetSocketAddress server) {
    try {
      while (true) {
        Socket near = listener.accept();
        var far = new Socket(server.getAddress(), server.getPort());
        Thread.startVirtualThread(() -> pass(near, far));
        Thread.startVirtualThread(() -> pass(far, near));
      }
    } catch (IOException _) {
      // The proxy has been closed.
    }
  }

  private void pass(Socket from, Socket to) {
    try (from;
        to) {
      byte[] bytes = new byte[1 << 16];
      for (int count; (count = from.getInputStream().read(bytes)) > 0; ) {
        if (new String(bytes, 0, count, ISO_8859_1).contains(trigger)
            && cuts.getAndUpdate(left -> Math.max(0, left - 1)) > 0) {
          return;
        }
        to.getOutputStream().write(bytes, 0, count);
      }
    } catch (IOException _) {
      // The other direction has closed both sockets.
    }
  }
}
