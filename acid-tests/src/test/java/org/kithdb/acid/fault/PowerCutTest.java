package org.kithdb.acid.fault;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.kithdb.Database;
import org.kithdb.acid.fault.WatchedDisk.Action;
import org.kithdb.acid.fault.WatchedDisk.Watcher;
import org.kithdb.internal.disk.SimulatedDisk;
import org.kithdb.internal.engine.Databases;

/**
 * Cuts the power before each operation that changes the disk; a cut before a read leaves the same
 * files. {@code -Dacid.seeds} sets how many outcomes of each cut are tried.
 */
@Timeout(value = 30, unit = TimeUnit.MINUTES, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class PowerCutTest {
  private static final int SEEDS = Integer.getInteger("acid.seeds", 3);

  private final SimulatedDisk disk = new SimulatedDisk();
  private final WatchedDisk watched = new WatchedDisk(disk);
  private final ScriptedRun run = new ScriptedRun(watched, () -> {});
  private final AtomicInteger cuts = new AtomicInteger();

  /** Collected, because the engine would take one that was thrown for a fault of the disk. */
  private final List<AssertionError> failures = new CopyOnWriteArrayList<>();

  @Test
  void powerCutAtAnyMomentAndAgainInRecoveryKeepsEveryAcknowledgedCommit() {
    watched.watch(
        (action, file) -> {
          if (action != Action.READ) {
            cutPower("cut %s, before %s %s".formatted(cuts.incrementAndGet(), action, file));
          }
        });
    try (run) {
      run.play();
    }

    failures.stream()
        .findFirst()
        .ifPresent(
            first -> {
              throw first;
            });
    assertThat(cuts).hasValueGreaterThan(50);
    System.out.printf("Cut the power at %s places, with %s seeds.%n", cuts, SEEDS);
  }

  private void cutPower(String where) {
    int acknowledged = run.acknowledged();
    IntStream.range(0, SEEDS)
        .parallel()
        .forEach(
            i -> {
              long seed = (long) cuts.get() * SEEDS + i;
              try {
                // After a kill, recovery reads what is not yet durable, and must make it so.
                if (i == 0) {
                  recoverThroughAnotherCut(disk.afterKill(), acknowledged, seed);
                } else if (i == 1) {
                  recoverThroughAnotherCut(disk.afterPowerLoss(seed), acknowledged, seed);
                } else {
                  recover(disk.afterPowerLoss(seed), acknowledged, acknowledged + 1);
                }
              } catch (RuntimeException | AssertionError e) {
                failures.add(new AssertionError(where + ", seed " + seed, e));
              }
            });
  }

  /** Recovers, and then again from a power cut at a random change of that recovery, or after it. */
  private static void recoverThroughAnotherCut(SimulatedDisk crashed, int acknowledged, long seed) {
    var changesLeft = new AtomicInteger(new SplittableRandom(seed).nextInt(8));
    var cutAgain = new AtomicReference<SimulatedDisk>();
    Watcher cutter =
        (action, _) -> {
          if (action != Action.READ && changesLeft.getAndDecrement() == 0) {
            cutAgain.set(crashed.afterPowerLoss(seed));
          }
        };
    try (Database first = Databases.open(new WatchedDisk(crashed, cutter), Script.OPTIONS)) {
      SimulatedDisk inRecovery = cutAgain.get();
      Script.assertReads(first, acknowledged, acknowledged + 1);
      if (inRecovery != null) {
        recover(inRecovery, acknowledged, acknowledged + 1);
      } else {
        int shown = Script.latestCommit(first);
        recover(crashed.afterPowerLoss(seed), shown, shown);
      }
    }
  }

  private static void recover(SimulatedDisk crashed, int least, int most) {
    try (Database database = Databases.open(crashed, Script.OPTIONS)) {
      Script.assertPrefix(database, least, most);
    }
  }
}
