package org.kithdb.internal.cli.bolt;

import static org.assertj.core.api.Assertions.assertThat;
import static org.kithdb.internal.cli.Ran.kith;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.kithdb.internal.cli.InAContainer;
import org.kithdb.internal.cli.ServedGraph;
import org.kithdb.internal.server.auth.UsersFile;
import org.kithdb.server.Role;
import org.kithdb.server.ServerOptions;

@Timeout(180)
class BoltLoginTest extends InAContainer {
  @Test
  void thePasswordComesFromTheEnvironmentAndNothingButResultsIsPrinted() throws Exception {
    var users = new UsersFile(folder.resolve("users"));
    users.add("ann", Role.READER, "open sesame");
    try (var served = new ServedGraph(new ServerOptions().users(users.path()))) {
      served.run("CREATE (:City)");
      String script =
          """
          KITH_PASSWORD='wrong guess' kith import db --from "$URL" --user ann || echo "status $?"
          test ! -e db
          export KITH_PASSWORD='open sesame'
          kith import db --from "$URL" --user ann > summary
          kith cypher --url "$URL" --user ann 'MATCH (c:City) RETURN count(c) AS n' --format csv
          """;

      assertThat(succeed(List.of(), Map.of("URL", served.url()), script).lines())
          .containsExactly(
              "kith: " + served.url() + " refused the login. Check the user and the password.",
              "status 1",
              "n",
              "1");
      assertThat(kith("cypher", "--url", served.url(), "RETURN 1").failedWith(1))
          .contains("Give --user");
    }
  }

  @Test
  void aCertificateIsVerifiedUnlessTheUrlSaysOtherwise() throws Exception {
    succeed(
        List.of(),
        Map.of(),
        "openssl req -x509 -newkey rsa:2048 -nodes -keyout key.pem -out certificate.pem"
            + " -subj /CN=loopback -addext subjectAltName=IP:127.0.0.1");
    var certificate = folder.resolve("certificate.pem");
    try (var served =
        new ServedGraph(new ServerOptions().tls(certificate, folder.resolve("key.pem")))) {
      String routed = served.boltUrl().replace("bolt", "neo4j");
      for (String url : List.of(served.url(), served.boltUrl(), routed)) {
        kith("cypher", "--url", url, "--trust", certificate, "RETURN 1").succeeded();
        assertThat(kith("cypher", "--url", url, "RETURN 1").failedWith(1))
            .contains("Cannot connect");
      }
      kith("cypher", "--url", routed.replace("+s", "+ssc"), "RETURN 1").succeeded();
      String otherName = served.url().replace("127.0.0.1", "localhost");
      assertThat(
              kith("cypher", "--url", otherName, "--trust", certificate, "RETURN 1").failedWith(1))
          .contains("localhost");
    }
  }

  @Test
  void tlsToAServerWithoutItSaysSo() {
    try (var served = new ServedGraph()) {
      String url = served.url().replace("kith", "kiths");
      assertThat(kith("cypher", "--url", url, "RETURN 1").failedWith(1))
          .contains("it does not use TLS");
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "bolt://ann:sesame@127.0.0.1:0",
        "neo4j://127.0.0.1:0?password=sesame",
        "bolt://127.0.0.1:0/sesame",
        "bolt://ann:open sesame@127.0.0.1:0",
        "ann:sesame"
      })
  void aUrlThatMayHoldAPasswordIsRefusedAndNotShown(String url) {
    assertThat(kith("import", folder.resolve("db"), "--from", url).failedWith(2))
        .contains("no user or password")
        .doesNotContain("sesame");
  }
}
