package org.kithdb.internal.bench;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.kithdb.internal.cli.Ran.kith;

import java.io.IOException;
import java.nio.file.Path;
import java.util.EnumSet;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.kithdb.Options;
import org.kithdb.client.ClientOptions;
import org.kithdb.internal.bench.workload.Update;
import org.kithdb.internal.bench.workload.UpdateStreams;
import org.kithdb.internal.cli.FailingLink;
import org.kithdb.internal.snb.data.DataSet;
import org.kithdb.internal.snb.interactive.Ins2;
import org.kithdb.internal.snb.interactive.Ins8;
import org.kithdb.internal.snb.interactive.Operation;
import org.kithdb.loader.Progress;
import org.kithdb.server.Server;
import org.kithdb.server.ServerOptions;

class RemoteTargetTest {
  private final AtomicBoolean losesAnswer = new AtomicBoolean();

  @Test
  void anInsertWhoseAnswerIsLostIsAppliedOnce(@TempDir Path folder) throws IOException {
    kith("generate", folder, "--scale", 0.01).succeeded();
    DataSet data = DataSet.locate(folder);
    try (var served = ScratchDatabase.load(data, Options.defaults(), Progress.NONE);
        var expected = ScratchDatabase.load(data, Options.defaults(), Progress.NONE);
        var server = Server.start(served.database(), new ServerOptions().port(0));
        var link = new FailingLink(server.address(), _ -> losesAnswer.getAndSet(false));
        var remote = connect(link)) {
      Target local = expected.target();
      var toLose = EnumSet.range(Operation.INS1, Operation.INS8);
      for (Update update : UpdateStreams.of(data).read(local, 1, Long.MAX_VALUE).updates()) {
        if (toLose.isEmpty()) {
          break;
        }
        // Makes sure of a connection, so that the next request is the insert.
        assertThatThrownBy(() -> remote.call(Operation.INS8, new Ins8.Parameters(-1, -2, 0)))
            .hasMessageContaining("No Person");
        assertThat(LostInserts.isStoredLike(local, update.parameters())).isFalse();
        losesAnswer.set(toLose.remove(update.operation()));
        remote.call(update.operation(), update.parameters());
        local.call(update.operation(), update.parameters());
      }
      assertThat(toLose).isEmpty();
      assertThat(edges(served)).isEqualTo(edges(expected));

      losesAnswer.set(true);
      assertThatThrownBy(() -> remote.call(Operation.INS2, new Ins2.Parameters(-1, -1, 0)))
          .hasMessageContaining("No Person");
    }
  }

  private static RemoteTarget connect(FailingLink link) {
    return new RemoteTarget(link.url().replace("bolt", "kith"), ClientOptions.defaults());
  }

  private static List<?> edges(ScratchDatabase scratch) {
    return scratch.database().read(tx -> tx.query("MATCH ()-[r]->() RETURN count(r)").rows());
  }
}
