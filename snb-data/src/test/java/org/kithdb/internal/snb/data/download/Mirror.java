package org.kithdb.internal.snb.data.download;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;

/** A server of files on the loopback interface, which can misbehave. */
final class Mirror implements AutoCloseable {
  /** How a request for a range is answered. */
  enum Ranges {
    HONOURED,
    IGNORED,
    /** Sent even if {@code If-Range} names another version. */
    UNCONDITIONAL,
    REFUSED
  }

  /** A request; {@code from} is 0 if it names no range. */
  record Request(String path, int from) {}

  final Map<String, byte[]> files = new ConcurrentHashMap<>();
  final List<Request> requests = new CopyOnWriteArrayList<>();
  volatile Ranges ranges = Ranges.HONOURED;
  volatile boolean namesVersions = true;

  /** The connection drops after so many bytes of a body. */
  volatile int cutAfter = Integer.MAX_VALUE;

  private final HttpServer server;

  Mirror() throws IOException {
    server = HttpServer.create(new InetSocketAddress(InetAddress.ofLiteral("127.0.0.1"), 0), 0);
    server.createContext("/mirror/", this::answer);
    server.start();
  }

  URI address() {
    return URI.create("http://127.0.0.1:" + server.getAddress().getPort() + "/mirror");
  }

  private void answer(HttpExchange exchange) throws IOException {
    try (exchange) {
      String path = exchange.getRequestURI().getPath().substring("/mirror/".length());
      String range = exchange.getRequestHeaders().getFirst("Range");
      int from = range == null ? 0 : Integer.parseInt(range.replaceAll("\\D", ""));
      requests.add(new Request(path, from));
      byte[] file = files.get(path);
      if (file == null) {
        exchange.sendResponseHeaders(404, -1);
      } else if (from > 0 && ranges == Ranges.REFUSED) {
        exchange.sendResponseHeaders(416, -1);
      } else {
        send(file, from, exchange);
      }
    }
  }

  private void send(byte[] file, int from, HttpExchange exchange) throws IOException {
    String version = "\"" + Arrays.hashCode(file) + "\"";
    if (namesVersions) {
      exchange.getResponseHeaders().set("ETag", version);
    }
    boolean current = version.equals(exchange.getRequestHeaders().getFirst("If-Range"));
    int start = ranges == Ranges.UNCONDITIONAL || (ranges == Ranges.HONOURED && current) ? from : 0;
    if (start > 0) {
      String range = "bytes %d-%d/%d".formatted(start, file.length - 1, file.length);
      exchange.getResponseHeaders().set("Content-Range", range);
    }
    exchange.sendResponseHeaders(start > 0 ? 206 : 200, file.length - start);
    exchange.getResponseBody().write(file, start, Math.min(cutAfter, file.length - start));
    exchange.getResponseBody().flush();
  }

  @Override
  public void close() {
    server.stop(0);
  }
}
