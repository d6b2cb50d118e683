package org.kithdb.internal.server.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.kithdb.internal.server.http.Web.firstLine;
import static org.kithdb.internal.server.http.Web.head;

import java.net.Socket;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.kithdb.server.ServerOptions;

class HttpConnectionTest {
  private static final String CLOSE = "Connection: close";

  @AutoClose final Web web = new Web(new ServerOptions().requestBytes(1024));

  @Test
  void pipelinedRequestsAreAnsweredInOrderUntilOneCloses() throws Exception {
    String add = head("add", "Content-Length: 8") + "{\"id\":1}";
    String tooLarge = head("echo", "Content-Length: 2000") + "x".repeat(2000);
    String peek = "HEAD /health HTTP/1.1\r\nHost: localhost\r\n\r\n";
    assertThat(web.raw(add + tooLarge + peek + head("count", CLOSE) + add.replace("1}", "2}")))
        .containsSubsequence(
            "\"id\":1", "HTTP/1.1 413", "content-length: 15", "\r\n\r\nHTTP/1.1 200")
        .doesNotContain("\"ok\"")
        .endsWith("{\"rows\":[{\"count\":1}]}");
    assertThat(web.call("count", "").body()).contains(":1}");
  }

  @Test
  void largeRequestIsRefusedBeforeItsBody() throws Exception {
    try (Socket socket = web.open(head("echo", "Content-Length: 5000000000"))) {
      assertThat(firstLine(socket)).startsWith("HTTP/1.1 413");
    }
    assertThat(web.raw(head("echo", "Content-Length: 1025", "Expect: 100-continue")))
        .startsWith("HTTP/1.1 413");
    String chunk = "300\r\n" + " ".repeat(0x300) + "\r\n";
    assertThat(
            web.raw(
                head("echo", "Transfer-Encoding: chunked", CLOSE) + chunk.repeat(3) + "0\r\n\r\n"))
        .startsWith("HTTP/1.1 413")
        .containsOnlyOnce("HTTP/1.1");
  }

  @Test
  void expectedBodyIsInvited() throws Exception {
    try (Socket socket =
        web.open(head("echo", "Content-Length: 11", "Expect: 100-continue", CLOSE))) {
      assertThat(firstLine(socket)).isEqualTo("HTTP/1.1 100 Continue");
      socket.getOutputStream().write("{\"value\":3}".getBytes(UTF_8));
      assertThat(new String(socket.getInputStream().readAllBytes(), UTF_8))
          .endsWith("[{\"value\":3}]}");
    }
  }

  @Test
  void whatIsNotHttpIsRefused() throws Exception {
    assertThat(web.raw("hello there\r\n\r\n")).startsWith("HTTP/1.1 400");
    assertThat(web.raw(head("echo", "Content-Length: 1", "Content-Length: 2")))
        .startsWith("HTTP/1.1 400");
    assertThat(web.raw(head("echo", "Transfer-Encoding: chunked") + "zz\r\n"))
        .startsWith("HTTP/1.1 400");
    assertThat(web.raw("GET /health HTTP/1.0\r\nHost: localhost\r\nContent-Length: 1\r\n\r\nx"))
        .startsWith("HTTP/1.1 400");
  }

  @Test
  void halfSentRequestIsDroppedButLongCallIsNot() throws Exception {
    try (var hasty = new Web(new ServerOptions().stallTime(Duration.ofMillis(500)));
        Socket slow = hasty.open(head("spin", "Content-Length: 11", CLOSE) + "{\"value\":1}")) {
      assertThat(hasty.served.spinning.tryAcquire(30, TimeUnit.SECONDS)).isTrue();
      assertThat(hasty.raw("GET /health HT")).isEmpty();
      assertThat(hasty.raw(head("echo", "Content-Length: 90000") + " ".repeat(50_000))).isEmpty();
      hasty.served.stopSpinning.countDown();
      assertThat(firstLine(slow)).isEqualTo("HTTP/1.1 200 OK");
      assertThat(hasty.get("/metrics").body()).contains("kith_buffer_bytes 0.0");
    }
  }

  @Test
  void otherSitesPagesCannotCall() throws Exception {
    String add = head("add", "Content-Length: 8", CLOSE) + "{\"id\":1}";
    for (String host : List.of("other.example", "localhost.example:80", "127.0.0.1.example", "")) {
      assertThat(web.raw(add.replace("localhost", host))).startsWith("HTTP/1.1 403");
    }
    for (String origin : List.of("http://other.example", "http://localhost:1", "null")) {
      assertThat(web.raw(add.replace(CLOSE, CLOSE + "\r\nOrigin: " + origin)))
          .startsWith("HTTP/1.1 403");
    }
    for (String type : List.of("text/plain", "text/plain; application/json", "")) {
      assertThat(web.raw(add.replace("application/json", type))).startsWith("HTTP/1.1 415");
    }
    for (String host : List.of("LOCALHOST", "127.0.0.1:7474", "[::1]:7474", "[::1]")) {
      assertThat(
              web.raw(
                  head("count", CLOSE).replace("localhost", host + "\r\nOrigin: http://" + host)))
          .endsWith("[{\"count\":0}]}");
    }
  }
}
