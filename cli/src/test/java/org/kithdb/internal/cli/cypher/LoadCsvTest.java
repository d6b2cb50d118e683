package org.kithdb.internal.cli.cypher;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.kithdb.Database;
import org.kithdb.cypher.Cypher;
import org.kithdb.cypher.QueryOptions;
import org.kithdb.cypher.Transactions;
import org.kithdb.query.QueryException;

/** Here, since it needs both Cypher and the importer. */
class LoadCsvTest {
  private static final String NAMED = "LOAD CSV WITH HEADERS FROM $from AS row RETURN row";

  @TempDir Path outside;
  private Path folder;
  private Cypher cypher;
  private final Database db = Database.inMemory();

  @BeforeEach
  void openFolder() throws IOException {
    folder = Files.createDirectory(outside.resolve("imports"));
    cypher = Cypher.standard().withImports(folder, List.of());
  }

  @AfterEach
  void close() {
    db.close();
  }

  @Test
  void cellsAreTextAndAnEmptyOneIsNull() throws IOException {
    Files.writeString(
        folder.resolve("a b.csv"), "\uFEFFa;b\r\n1;\"x;\r\n\"\"y\"\"\"\r\n\r\n;\"\"\r\n 2\r\n");
    assertThat(
            rows(
                "LOAD CSV WITH HEADERS FROM $from AS r FIELDTERMINATOR ';' RETURN r",
                "file:///a%20b.csv"))
        .isEqualTo("[[{a=1, b=x;\r\n\"y\"}], [{a=null, b=}], [{a= 2, b=null}]]");
    assertThat(rows("LOAD CSV FROM $from AS r FIELDTERMINATOR ';' RETURN r LIMIT 1", "a b.csv"))
        .isEqualTo("[[[a, b]]]");
  }

  @Test
  void openTransactionDoesNotReadItsFileAgain() throws IOException {
    Path file = Files.writeString(folder.resolve("x.csv"), "old\n");
    try (var tx = db.beginWrite()) {
      cypher.prepare("LOAD CSV FROM 'x.csv' AS r CREATE (:N {v: r[0]})").run(tx, Map.of());
      Files.writeString(file, "new\n");

      assertThatThrownBy(() -> db.update(_ -> {})).hasMessageContaining("would wait for itself");
      tx.commit();
    }
    assertThat(rows("MATCH (n:N) RETURN n.v", "")).isEqualTo("[[old]]");
  }

  @Test
  void longCompressedFileLoadsInBatches() throws IOException {
    try (var out = new GZIPOutputStream(Files.newOutputStream(folder.resolve("n.csv.gz")))) {
      for (int i = 0; i < 30_000; i++) {
        out.write((i + ",name " + i + "\n").getBytes(UTF_8));
      }
    }
    rows(
        "LOAD CSV FROM $from AS r CALL { WITH r CREATE (:N {i: toInteger(r[0])}) } IN TRANSACTIONS",
        "n.csv.gz");
    assertThat(rows("MATCH (n:N) RETURN count(n), sum(n.i)", "")).isEqualTo("[[30000, 449985000]]");
  }

  @Test
  void unreadableFileNamesItsLineAndChangesNothing() throws IOException {
    String good = "a,b\n" + "1,2\n".repeat(40_000);
    Map<String, String> faults =
        Map.of("é,2", "not UTF-8", "1,2,3", "has 3 cells", "\"1,2", "quote");
    for (var fault : faults.entrySet()) {
      Files.writeString(folder.resolve("bad.csv"), good + fault.getKey(), ISO_8859_1);
      assertThatThrownBy(
              () ->
                  rows(
                      "LOAD CSV WITH HEADERS FROM $from AS r CALL { CREATE () } IN TRANSACTIONS",
                      "file:///bad.csv"))
          .hasMessageStartingWith("file:///bad.csv:40002: ")
          .hasMessageContaining(fault.getValue());
    }
    assertThat(rows("MATCH (n) RETURN count(n)", "")).isEqualTo("[[0]]");
    Files.writeString(folder.resolve("twice.csv"), "a,a\n1,2\n");
    refuses("twice.csv", "two columns are named");
    Files.writeString(folder.resolve("semicolons.csv"), "a;b\n1;2\n");
    refuses("semicolons.csv", "Name its separator");
    Files.writeString(folder.resolve("title.csv"), "Report,,\na,b,c\n");
    refuses("title.csv", "several columns have no name");
  }

  @Test
  void nothingOutsideTheFolderIsRead() throws IOException {
    Path secret = Files.writeString(outside.resolve("secret.csv"), "a\n1\n");
    Files.createSymbolicLink(folder.resolve("link.csv"), secret);
    for (String from :
        List.of(
            "../secret.csv",
            "file:///../secret.csv",
            "file:///%2e%2e/secret.csv",
            "link.csv",
            secret.toString(),
            secret.toUri().toString(),
            "absent.csv",
            ".")) {
      refuses(from, "the import folder has no such file");
    }
    cypher = Cypher.standard();
    refuses(secret.toString(), "no folder is open");
  }

  @Test
  void onlyAllowedHostsAreAsked() throws IOException {
    var loopback = new InetSocketAddress(InetAddress.getLoopbackAddress(), 0);
    HttpServer allowed = HttpServer.create(loopback, 0);
    HttpServer other = HttpServer.create(loopback, 0);
    var otherRequests = new AtomicInteger();
    String host = "127.0.0.1:" + allowed.getAddress().getPort();
    String otherUrl = "http://127.0.0.1:" + other.getAddress().getPort() + "/a.csv";
    other.createContext(
        "/",
        exchange -> {
          otherRequests.incrementAndGet();
          exchange.sendResponseHeaders(404, -1);
        });
    allowed.createContext(
        "/a.csv",
        exchange -> {
          exchange.sendResponseHeaders(200, 4);
          exchange.getResponseBody().write("a\n1\n".getBytes(UTF_8));
          exchange.close();
        });
    allowed.createContext(
        "/moved",
        exchange -> {
          exchange.getResponseHeaders().add("Location", exchange.getRequestURI().getQuery());
          exchange.sendResponseHeaders(302, -1);
        });
    allowed.start();
    other.start();
    try {
      cypher = Cypher.standard().withImports(null, List.of(host));
      assertThat(rows(NAMED, "http://" + host + "/moved?/a.csv")).isEqualTo("[[{a=1}]]");
      refuses("http://" + host + "/absent", "status 404");
      refuses(otherUrl, "is not allowed");
      refuses("http://" + host + "/moved?" + otherUrl, "is not allowed");
      refuses("ftp://" + host + "/a.csv", "only file:, http: and https:");
      assertThat(otherRequests).hasValue(0);
    } finally {
      allowed.stop(0);
      other.stop(0);
    }
  }

  private void refuses(String from, String why) {
    assertThatThrownBy(() -> rows(NAMED, from))
        .as(from)
        .isInstanceOf(QueryException.class)
        .hasMessageContaining(why);
  }

  private String rows(String query, String from) {
    return cypher
        .prepare(query)
        .run(Transactions.of(db), Map.of("from", from), QueryOptions.defaults())
        .rows()
        .toString();
  }
}
