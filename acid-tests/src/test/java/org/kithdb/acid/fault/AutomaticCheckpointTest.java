package org.kithdb.acid.fault;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.kithdb.Database;
import org.kithdb.Options;
import org.kithdb.acid.fault.WatchedDisk.Action;
import org.kithdb.internal.disk.LocalDisk;
import org.kithdb.internal.engine.Databases;

/** Each wait ends only if the engine acts by itself; the time limit is the failure. */
@Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class AutomaticCheckpointTest {
  @TempDir Path folder;

  static List<Named<Options>> triggers() {
    return List.of(
        Named.of("time", Options.defaults().withCheckpointInterval(Duration.ofMillis(50))),
        Named.of("log size", Options.defaults().withCheckpointLogBytes(1 << 20)));
  }

  @ParameterizedTest(name = "by {0}")
  @MethodSource("triggers")
  void checkpointStartsByItselfStopsNobodyAndDeletesTheOldLog(Options options) throws Exception {
    var disk = new WatchedDisk(new LocalDisk(folder));
    var started = new CompletableFuture<Void>();
    var resume = new CompletableFuture<Void>();
    try (Database database = Databases.open(disk, options)) {
      disk.watch(
          (action, file) -> {
            if (action == Action.CREATE && file.equals("checkpoint.tmp")) {
              started.complete(null);
              resume.join();
            }
          });
      Notes.declare(database);
      Notes.add(database, 200);

      started.get();
      for (int count = 210; count <= 400; count += 10) {
        Notes.add(database, 10);
        assertThat(database.read(Notes::verify)).isEqualTo(count);
      }
      assertThat(folder.resolve("log-1")).exists();
      resume.complete(null);

      while (Files.exists(folder.resolve("log-1")) || Files.exists(folder.resolve("log-2"))) {
        Thread.sleep(10);
      }
    }
    try (Database reopened = Database.open(folder)) {
      Notes.assertHolds(reopened, 400);
    }
  }
}
