package org.kithdb.internal.server.auth;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyStore;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.kithdb.client.CallException;
import org.kithdb.client.ClientOptions;
import org.kithdb.client.KithClient;
import org.kithdb.internal.server.bolt.Drivers;
import org.kithdb.server.Role;
import org.kithdb.server.Served;
import org.kithdb.server.ServerOptions;
import org.neo4j.driver.Config;
import org.neo4j.driver.exceptions.ServiceUnavailableException;

@Timeout(60)
class TlsTest {
  @TempDir static Path folder;
  private static Path certificate;
  private static Path key;

  @BeforeAll
  static void makeCertificate() throws Exception {
    String arguments =
        "-genkeypair -alias a -keyalg EC -dname CN=test -ext san=ip:127.0.0.1,ip:::1"
            + " -keystore store -storepass secret";
    var keytool = new ArrayList<>(List.of(arguments.split(" ")));
    keytool.addFirst(Path.of(System.getProperty("java.home"), "bin", "keytool").toString());
    assertThat(new ProcessBuilder(keytool).directory(folder.toFile()).start().waitFor()).isZero();
    char[] secret = "secret".toCharArray();
    var store = KeyStore.getInstance(folder.resolve("store").toFile(), secret);
    certificate = pem("CERTIFICATE", store.getCertificate("a").getEncoded());
    key = pem("PRIVATE KEY", store.getKey("a", secret).getEncoded());
  }

  @Test
  void readerLogsInOverTlsAndOnlySo() {
    var users = new UsersFile(folder.resolve("users"), 2);
    users.add("ann", Role.READER, "sesame");
    ClientOptions ann = ClientOptions.defaults().withUser("ann", "sesame");
    ClientOptions trusting = ann.withTrusted(certificate);
    try (var served = new Served(new ServerOptions().users(users.path()).tls(certificate, key));
        var client = KithClient.connect(served.server.url(), trusting)) {
      String url = served.server.url();
      assertThat(url).startsWith("https://");
      assertThat(client.call("count", Map.of()).maps()).containsExactly(Map.of("count", 0));
      assertThatThrownBy(() -> client.call("add", Map.of("id", 1L)))
          .hasMessageContaining("needs the role writer");
      assertThatThrownBy(() -> KithClient.connect(url, trusting.withUser("ann", "no")))
          .hasMessageContaining("password is wrong");
      assertThatThrownBy(() -> KithClient.connect(url, ann)).isInstanceOf(CallException.class);
      assertThatThrownBy(() -> KithClient.connect(url.replace("https", "http"), ann))
          .isInstanceOf(CallException.class);
    }
  }

  @Test
  void boltDriverConnectsOverTlsAndOnlySo() {
    Config trusting =
        Config.builder()
            .withEncryption()
            .withTrustStrategy(
                Config.TrustStrategy.trustCustomCertificateSignedBy(certificate.toFile()))
            .build();
    try (var served = new Served(new ServerOptions().tls(certificate, key))) {
      String url = served.server.boltUrl().orElseThrow();
      try (var driver = Drivers.connect(url.replace("bolt+s", "neo4j"), trusting);
          var doubting = Drivers.connect(url, Config.defaultConfig());
          var plain = Drivers.connect(url.replace("+s", ""), Config.defaultConfig())) {
        assertThat(driver.executableQuery("RETURN 1").execute().records()).hasSize(1);
        assertThatThrownBy(doubting::verifyConnectivity).hasMessageContaining("secured connection");
        assertThatThrownBy(plain::verifyConnectivity)
            .isInstanceOf(ServiceUnavailableException.class);
      }
    }
  }

  @Test
  void unusableFilesAreNamed() {
    assertThatThrownBy(() -> new TlsFiles(certificate, folder.resolve("absent")).load())
        .hasMessageContaining("absent: cannot read");
    assertThatThrownBy(() -> new TlsFiles(certificate, certificate).load())
        .hasMessageContainingAll(certificate.toString(), "PKCS #8");
  }

  private static Path pem(String kind, byte[] der) throws IOException {
    String body = Base64.getMimeEncoder().encodeToString(der);
    return Files.writeString(
        folder.resolve(kind),
        "-----BEGIN %s-----\n%s\n-----END %s-----\n".formatted(kind, body, kind));
  }
}
