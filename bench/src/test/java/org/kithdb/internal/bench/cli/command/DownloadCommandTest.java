package org.kithdb.internal.bench.cli.command;

import static org.assertj.core.api.Assertions.assertThat;
import static org.kithdb.internal.cli.Ran.kith;

import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.kithdb.internal.cli.Ran;

/** Every run names a loopback server that has no files. */
class DownloadCommandTest {
  @TempDir Path folder;
  private HttpServer server;
  private String host;

  @BeforeEach
  void start() throws IOException {
    server = HttpServer.create(new InetSocketAddress(InetAddress.ofLiteral("127.0.0.1"), 0), 0);
    server.start();
    host = "127.0.0.1:" + server.getAddress().getPort();
  }

  @AfterEach
  void stop() {
    server.stop(0);
  }

  @Test
  void missingArchiveIsNamed() {
    assertThat(download("interactive", "1.0", "http://" + host).failedWith(1))
        .contains(host + "/snb-interactive-v1/social_network-sf1-", "404");
  }

  @Test
  void unpublishedScaleGetsTheList() {
    assertThat(download("bi", "0.1", "http://" + host).failedWith(2)).contains("1, 3, 10, 30");
    assertThat(folder).isEmptyDirectory();
  }

  @ParameterizedTest
  @ValueSource(strings = {"ftp://HOST", "//HOST", "http://me@HOST", "http://HOST/?page=1"})
  void mirrorMustBeAPlainWebAddress(String address) {
    assertThat(download("bi", "1", address.replace("HOST", host)).failedWith(2))
        .contains("--from must be");
  }

  private Ran download(String workload, String scale, String from) {
    return kith("download", workload, "--scale", scale, "--from", from, folder);
  }
}
