package org.kithdb.internal.cluster;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Timeout.ThreadMode.SEPARATE_THREAD;
import static org.kithdb.internal.cluster.TestCluster.query;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyStore;
import java.util.Base64;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(value = 180, threadMode = SEPARATE_THREAD)
class MutualTlsTest {
  @TempDir Path folder;
  @AutoClose private TestCluster cluster;

  @BeforeEach
  void prepare() {
    cluster = new TestCluster(folder);
  }

  @Test
  void membersTalkOnlyToThoseWhomTheyTrust() throws Exception {
    MutualTls ours = selfSigned("ours");
    MutualTls theirs = selfSigned("theirs");
    cluster.tls = _ -> ours;
    cluster.start("a", "b", "c");
    query(cluster.leader(), "CREATE ()");
    assertThat(query(cluster.follower(), "MATCH (n) RETURN count(n)")).containsExactly(1L);

    assertThat(askAs(ours)).isPresent();
    assertThatThrownBy(() -> askAs(null)).isInstanceOf(IOException.class);
    // It trusts the member, so only the member's own check can stop it.
    assertThatThrownBy(
            () -> askAs(new MutualTls(theirs.certificate(), theirs.key(), ours.trusted())))
        .isInstanceOf(IOException.class);
  }

  @Test
  void withoutItEveryAddressIsOnLoopback() {
    var everywhere =
        new ClusterConfig("a", Peer.parseAll("a=localhost:7700"), "0.0.0.0:7700", null, null);
    var other =
        new ClusterConfig("a", Peer.parseAll("a=localhost:7700,b=0.0.0.0:7701"), null, null, null);

    assertThatThrownBy(() -> new RaftSettings(everywhere, folder))
        .hasMessageContaining("Member a is at 0.0.0.0:7700, and without mutual TLS");
    assertThatThrownBy(() -> new RaftSettings(other, folder))
        .hasMessageContaining("Member b is at 0.0.0.0:7701");
  }

  private Optional<?> askAs(MutualTls tls) throws IOException {
    var config = new ClusterConfig("z", List.of(cluster.peer("z")), null, null, tls);
    try (var calls = new PeerCalls(new RaftSettings(config, folder))) {
      return calls.groupOf(cluster.peer("a"));
    }
  }

  private MutualTls selfSigned(String name) throws Exception {
    Path store = folder.resolve(name + ".p12");
    Process keytool =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "keytool").toString(),
                "-genkeypair",
                "-keyalg",
                "EC",
                "-alias",
                name,
                "-dname",
                "CN=" + name,
                "-ext",
                "san=dns:localhost",
                "-keystore",
                store.toString(),
                "-storepass",
                "secret")
            .start();
    assertThat(keytool.waitFor()).isZero();
    KeyStore keys = KeyStore.getInstance(store.toFile(), "secret".toCharArray());
    Path certificate = pem(name + ".pem", "CERTIFICATE", keys.getCertificate(name).getEncoded());
    return new MutualTls(
        certificate,
        pem(
            name + "-key.pem",
            "PRIVATE KEY",
            keys.getKey(name, "secret".toCharArray()).getEncoded()),
        certificate);
  }

  private Path pem(String file, String kind, byte[] content) throws IOException {
    return Files.writeString(
        folder.resolve(file),
        "-----BEGIN %1$s-----\n%2$s\n-----END %1$s-----\n"
            .formatted(kind, Base64.getMimeEncoder().encodeToString(content)));
  }
}
