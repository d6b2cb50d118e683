package org.kithdb.internal.server.auth;

import static java.net.http.HttpResponse.BodyHandlers.ofString;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.netty.handler.ssl.JdkSslContext;
import io.netty.handler.ssl.SslContextBuilder;
import io.netty.handler.ssl.SslProvider;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyPairGenerator;
import java.security.KeyStore;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.kithdb.client.CallException;
import org.kithdb.client.ClientOptions;
import org.kithdb.client.KithClient;
import org.kithdb.internal.server.bolt.Drivers;
import org.kithdb.internal.server.spi.TlsFiles;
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
    TlsFiles files = selfSigned("loopback", "EC", "ip:127.0.0.1,ip:::1");
    certificate = files.certificate();
    key = files.key();
  }

  @Test
  void httpIsServedOverTlsAndOnlySo() throws Exception {
    var users = new UsersFile(folder.resolve("web-users"), 2);
    users.add("ann", Role.READER, "sesame");
    var trusting =
        (JdkSslContext)
            SslContextBuilder.forClient()
                .sslProvider(SslProvider.JDK)
                .trustManager(certificate.toFile())
                .build();
    try (var served = new Served(new ServerOptions().users(users.path()).tls(certificate, key));
        var client = HttpClient.newBuilder().sslContext(trusting.context()).build()) {
      String url = served.server.url();
      String plain = url.replace("https", "http");
      String json = "{\"value\":\"" + "x".repeat(200_000) + "\"}";
      HttpRequest.Builder echo =
          HttpRequest.newBuilder(URI.create(url + "/v1/procedures/echo"))
              .header("Content-Type", "application/json")
              .POST(BodyPublishers.ofString(json));
      assertThat(client.send(echo.build(), ofString()).statusCode()).isEqualTo(401);

      echo.header(
          "Authorization",
          "Basic " + Base64.getEncoder().encodeToString("ann:sesame".getBytes(UTF_8)));
      assertThat(client.send(echo.setHeader("Origin", url).build(), ofString()).body())
          .isEqualTo("{\"rows\":[" + json + "]}");
      assertThat(client.send(echo.setHeader("Origin", plain).build(), ofString()).statusCode())
          .isEqualTo(403);
      assertThatThrownBy(
              () ->
                  client.send(
                      HttpRequest.newBuilder(URI.create(plain + "/health")).build(), ofString()))
          .isInstanceOf(IOException.class);
    }
  }

  @Test
  void trustedCertificateOfAnotherHostIsRefused() throws Exception {
    TlsFiles other = selfSigned("other", "RSA", "dns:other.invalid");
    try (var served = new Served(new ServerOptions().tls(other.certificate(), other.key()))) {
      ClientOptions trusting = ClientOptions.defaults().withTrusted(other.certificate());
      assertThatThrownBy(() -> KithClient.connect(served.server.url(), trusting))
          .hasMessageContaining("No subject alternative names matching");
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"EC", "RSA"})
  void keyOfAnotherCertificateStopsTheStart(String algorithm) throws Exception {
    Path stray =
        pem(
            "stray.pem",
            "PRIVATE KEY",
            KeyPairGenerator.getInstance(algorithm).generateKeyPair().getPrivate().getEncoded());
    assertThatThrownBy(() -> new TlsFiles(certificate, stray).load())
        .hasMessageContainingAll("stray.pem: this is not the key", certificate.toString());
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

  private static TlsFiles selfSigned(String name, String algorithm, String hosts) throws Exception {
    String arguments =
        "-genkeypair -alias a -keyalg %s -dname CN=test -ext san=%s -keystore %s -storepass secret"
            .formatted(algorithm, hosts, name);
    var keytool = new ArrayList<>(List.of(arguments.split(" ")));
    keytool.addFirst(Path.of(System.getProperty("java.home"), "bin", "keytool").toString());
    assertThat(new ProcessBuilder(keytool).directory(folder.toFile()).start().waitFor()).isZero();
    char[] secret = "secret".toCharArray();
    var store = KeyStore.getInstance(folder.resolve(name).toFile(), secret);
    return new TlsFiles(
        pem(name + ".pem", "CERTIFICATE", store.getCertificate("a").getEncoded()),
        pem(name + ".key", "PRIVATE KEY", store.getKey("a", secret).getEncoded()));
  }

  private static Path pem(String name, String kind, byte[] der) throws IOException {
    String body = Base64.getMimeEncoder().encodeToString(der);
    return Files.writeString(
        folder.resolve(name),
        "-----BEGIN %s-----\n%s\n-----END %s-----\n".formatted(kind, body, kind));
  }
}
