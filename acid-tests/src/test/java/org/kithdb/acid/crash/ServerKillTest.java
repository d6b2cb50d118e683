package org.kithdb.acid.crash;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.commons.io.file.PathUtils;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.kithdb.Database;
import org.kithdb.acid.crash.ServerVictim.Entry;
import org.kithdb.client.CallException;
import org.kithdb.client.ErrorCode;
import org.kithdb.client.KithClient;

/** {@code kill -9} of a server under pipelined writes, {@code -Dacid.serverKills} times. */
@Timeout(value = 600, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class ServerKillTest {
  private static final int KILLS = Integer.getInteger("acid.serverKills", 1);
  private static final int WINDOW = 256;

  @TempDir Path folder;

  private final Random random = new Random(Long.getLong("acid.seed", 1));
  private final Set<Long> acknowledged = ConcurrentHashMap.newKeySet();
  private final Map<Long, ErrorCode> failed = new ConcurrentHashMap<>();
  private Process server;
  private long next;

  @AfterEach
  void kill() throws InterruptedException {
    server.destroyForcibly().waitFor();
  }

  @Test
  void everyAcknowledgedWriteSurvivesAndNoneIsSentAgain() throws Exception {
    int port = start(0);
    try (var client = KithClient.connect("kith://localhost:" + port)) {
      for (int i = 0; i < KILLS; i++) {
        writeUntilKilled(client);
        List<Long> onDisk = readFolder();
        assertThat(new HashSet<>(onDisk))
            .hasSameSizeAs(onDisk)
            .matches(all -> all.containsAll(acknowledged));
        assertThat(onDisk)
            .allMatch(n -> acknowledged.contains(n) || failed.get(n) == ErrorCode.OUTCOME_UNKNOWN);

        start(port);
        // Writes keep their order, so one that was sent again would land before this one.
        client.call("append", new Entry(next), Entry.class);
        onDisk.add(next);
        acknowledged.add(next++);
        assertThat(
                client.call("from", new Entry(0), Entry.class).stream().map(Entry::number).toList())
            .isEqualTo(onDisk);
      }
    }
    assertThat(failed.values())
        .contains(ErrorCode.OUTCOME_UNKNOWN)
        .isSubsetOf(ErrorCode.OUTCOME_UNKNOWN, ErrorCode.UNAVAILABLE);
    System.out.printf(
        "Killed %s servers: %s writes acknowledged, %s not%n",
        KILLS, acknowledged.size(), failed.size());
  }

  private void writeUntilKilled(KithClient client) throws InterruptedException {
    var window = new Semaphore(WINDOW);
    long fatal = next + 2 * WINDOW + random.nextInt(2000);
    for (; next < fatal + WINDOW / 2; next++) {
      window.acquire();
      if (next == fatal) {
        server.destroyForcibly();
      }
      long number = next;
      var _ =
          client
              .callAsync("append", new Entry(number), Entry.class)
              .whenComplete(
                  (_, failure) -> {
                    if (failure == null) {
                      acknowledged.add(number);
                    } else {
                      failed.put(number, ((CallException) failure.getCause()).code());
                    }
                    window.release();
                  });
    }
    window.acquire(WINDOW);
    server.waitFor();
  }

  /** Recovers a copy, which leaves the next server to recover the folder itself. */
  private List<Long> readFolder() throws IOException {
    Path copy = Files.createTempDirectory(folder, "copy");
    PathUtils.copyDirectory(folder.resolve("db"), copy);
    try (var db = Database.open(copy)) {
      assertThat(db.check().faults()).isEmpty();
      var entries = db.schema().table("Entry");
      return db.read(
          tx ->
              IntStream.range(0, tx.count(entries))
                  .mapToObj(
                      id -> tx.getLong(entries.property("number"), tx.find(entries, (long) id)))
                  .collect(Collectors.toCollection(ArrayList::new)));
    }
  }

  private int start(int port) throws IOException {
    server = ChildJvm.start(ServerVictim.class, folder.resolve("db"), port);
    return Integer.parseInt(server.inputReader().readLine());
  }
}
