package org.kithdb.internal.bench.crash;

import static org.junit.jupiter.api.Assertions.assertTimeoutPreemptively;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.kithdb.internal.snb.SnbSchema;
import org.kithdb.internal.snb.data.generator.Generator;
import org.kithdb.loader.Progress;
import org.kithdb.schema.Declaration;
import org.kithdb.schema.Index;

/**
 * {@code kill -9} of real processes: {@code -Dacid.kills} of them, at moments drawn from {@code
 * -Dacid.seed}. Two series run side by side. One has no text indexes, and does two thirds of the
 * kills.
 */
class KillTest {
  private static final int KILLS = Integer.getInteger("acid.kills", 4);
  private static final long SEED = Long.getLong("acid.seed", 1);
  private static final List<Phase> WITH_INDEXES =
      List.of(Phase.RUNNING, Phase.RECOVERY, Phase.RUNNING, Phase.CHECKPOINT);
  private static final List<Phase> WITHOUT_INDEXES =
      List.of(Phase.CHECKPOINT, Phase.RUNNING, Phase.RECOVERY, Phase.RUNNING);

  @TempDir Path folder;
  private final Map<Phase, Integer> kills = new ConcurrentSkipListMap<>();

  @Test
  void killedProcessLeavesAPrefixOfItsCommitsWithEveryAcknowledgedOne() {
    Generator.generate(folder.resolve("data"), 0.01, SEED, Progress.NONE);
    List<Declaration> schema = SnbSchema.declarations();
    List<Declaration> plain = schema.stream().filter(part -> !(part instanceof Index)).toList();
    int indexed = Math.ceilDiv(KILLS, 3);
    List<Callable<Void>> both =
        List.of(
            () -> series("indexed", schema, WITH_INDEXES, indexed),
            () -> series("plain", plain, WITHOUT_INDEXES, KILLS - indexed));

    assertTimeoutPreemptively(
        Duration.ofSeconds(120 + 20L * KILLS),
        () -> {
          try (var threads = Executors.newFixedThreadPool(both.size())) {
            for (Future<Void> series : threads.invokeAll(both)) {
              series.get();
            }
          }
        });
    System.out.printf("Killed %s processes with seed %s: %s%n", KILLS, SEED, kills);
  }

  private Void series(String name, List<Declaration> schema, List<Phase> phases, int count)
      throws IOException, InterruptedException {
    long seed = SEED + name.hashCode();
    try (var series = new KillSeries(folder.resolve("data"), folder.resolve(name), schema, seed)) {
      for (int done = 0; done < count; ) {
        Phase phase = phases.get(done % phases.size());
        if (series.kill(phase)) {
          kills.merge(phase, 1, Integer::sum);
          done++;
        }
      }
    }
    return null;
  }
}
