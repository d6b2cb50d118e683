package org.kithdb.internal.bench.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.kithdb.internal.cli.Ran.kith;

import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.kithdb.Database;
import org.kithdb.ReadTx;
import org.kithdb.internal.bench.Target;
import org.kithdb.internal.bench.workload.Update;
import org.kithdb.internal.bench.workload.UpdateStreams;
import org.kithdb.internal.snb.data.DataSet;
import org.kithdb.schema.Relation;
import org.kithdb.schema.Table;

class KilledProcessTest {
  private static final int UPDATES_BEFORE_THE_KILL = 2000;

  /** Applies a data set's updates in order, and prints a dot as each is acknowledged. */
  static final class Updater {
    private static final int IN_FLIGHT = 8;

    private Updater() {}

    static void main(String[] arguments) throws IOException {
      Target target = Target.inProcess(Database.open(Path.of(arguments[0])));
      Queue<CompletableFuture<?>> pending = new ArrayDeque<>();
      for (Update update : updates(Path.of(arguments[1]), target)) {
        pending.add(target.callAsync(update.operation(), update.parameters()));
        if (pending.size() == IN_FLIGHT) {
          pending.remove().join();
          System.out.print('.');
        }
      }
      // Never closes the database: waits to be killed, or for the test's end.
      System.in.readAllBytes();
    }
  }

  @Test
  @Timeout(value = 180, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
  void killedDatabaseReopensWithEveryAcknowledgedUpdate(@TempDir Path folder) throws Exception {
    Path data = folder.resolve("data");
    kith("generate", data, "--scale", 0.02).succeeded();
    kith("load", folder.resolve("killed"), data).succeeded();
    kith("load", folder.resolve("model"), data).succeeded();

    int acknowledged = updateUntilKilled(folder.resolve("killed"), data);

    try (var reopened = Database.open(folder.resolve("killed"));
        var model = Database.open(folder.resolve("model"))) {
      long recovered = reopened.read(ReadTx::commitNumber) - model.read(ReadTx::commitNumber);
      assertThat(recovered).isGreaterThanOrEqualTo(acknowledged);
      Target target = Target.inProcess(model);
      updates(data, target).stream()
          .limit(recovered)
          .map(update -> target.callAsync(update.operation(), update.parameters()))
          .toList()
          .forEach(CompletableFuture::join);
      assertThat(reopened.read(KilledProcessTest::contents))
          .isEqualTo(model.read(KilledProcessTest::contents));
    }
  }

  private static int updateUntilKilled(Path database, Path data) throws Exception {
    Process child =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "@" + Path.of(System.getProperty("kith.root"), "config", "jvm.options"),
                "-cp",
                System.getProperty("java.class.path"),
                Updater.class.getName(),
                database.toString(),
                data.toString())
            .redirectError(ProcessBuilder.Redirect.INHERIT)
            .start();
    int acknowledged = 0;
    try (BufferedReader dots = child.inputReader()) {
      while (dots.read() == '.') {
        if (++acknowledged == UPDATES_BEFORE_THE_KILL) {
          // SIGKILL. Unlike Process.destroyForcibly, this leaves the last dots readable.
          child.toHandle().destroyForcibly();
        }
      }
    } finally {
      child.destroyForcibly().waitFor();
    }
    assertThat(acknowledged).isGreaterThanOrEqualTo(UPDATES_BEFORE_THE_KILL);
    return acknowledged;
  }

  private static List<Update> updates(Path data, Target loaded) {
    return UpdateStreams.of(DataSet.locate(data)).read(loaded, 1, Long.MAX_VALUE).updates();
  }

  /** Every node and edge, with every property. */
  private static List<List<Object>> contents(ReadTx tx) {
    List<Table> tables = new ArrayList<>(tx.schema().tables());
    tables.addAll(tx.schema().relations());
    List<List<Object>> rows = new ArrayList<>();
    for (Table table : tables) {
      for (int row = 0; row < tx.rowLimit(table); row++) {
        if (tx.exists(table, row)) {
          rows.add(cells(tx, table, row));
        }
      }
    }
    return rows;
  }

  private static List<Object> cells(ReadTx tx, Table table, int row) {
    List<Object> cells = new ArrayList<>(List.of(table.name(), row));
    table.properties().forEach(property -> cells.add(tx.get(property, row)));
    if (table instanceof Relation relation) {
      cells.add(tx.source(relation, row));
      cells.add(tx.target(relation, row));
    }
    return cells;
  }
}
