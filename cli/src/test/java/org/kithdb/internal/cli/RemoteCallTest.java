package org.kithdb.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.kithdb.internal.cli.Ran.kith;

import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.kithdb.Database;
import org.kithdb.server.Server;
import org.kithdb.server.ServerOptions;

class RemoteCallTest {
  @Test
  void aServerAnswersAsTheFolderDoes(@TempDir Path folder) {
    String url;
    String remote;
    try (Database db = Database.open(folder);
        Server server = Server.start(db, new ServerOptions().port(0))) {
      db.update(
          tx ->
              tx.createEdge(
                  tx.createNode("City", Map.of()), "ROAD", tx.createNode("City", Map.of())));
      url = server.url();
      remote = kith("call", "--url", url, "pagerank", "edge=[\"ROAD\"]").succeeded();
      assertThat(kith("call", "--url", url).succeeded()).contains("pagerank");
      assertThat(kith("call", "--url", url, "pagerank", "limit=x").failedWith(2))
          .contains("limit must be <int>");
      assertThat(kith("call", "--url", url, "pagernak").failedWith(2))
          .contains("Did you mean pagerank?");
    }
    assertThat(remote)
        .contains("City")
        .isEqualTo(kith("call", folder, "pagerank", "edge=ROAD").succeeded());
    assertThat(kith("call", "--url", "ftp://localhost").failedWith(2)).contains("kith://HOST:PORT");
  }
}
