package org.kithdb.acid.fault;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.kithdb.Database;
import org.kithdb.acid.fault.WatchedDisk.Action;
import org.kithdb.error.StorageException;
import org.kithdb.internal.disk.SimulatedDisk;
import org.kithdb.internal.engine.Databases;
import org.kithdb.internal.engine.LargeWrite;

/** Commits whose records are dropped, here at once, and which a checkpoint makes durable. */
class LargeWriteTest {
  private static final int BEFORE = 3;

  @Test
  void everyKindOfChangeIsDurableWithoutItsRecord() {
    var disk = new SimulatedDisk();
    try (Database database = Databases.open(disk, Script.OPTIONS)) {
      for (int commit = 1; commit <= Script.COMMITS; commit++) {
        if (commit % 3 == 0) {
          Script.advance(database, commit);
        } else {
          commitUnlogged(database);
        }
        Script.assertPrefix(database, commit, commit);
        assertHolds(disk.afterPowerLoss(commit), commit, commit);
      }
    }
  }

  @Test
  void crashAtAnyChangeLeavesAllOrNothingAndTheLogGoesOn() {
    var disk = new SimulatedDisk();
    var armed = new AtomicBoolean();
    Set<Integer> found = new TreeSet<>();
    WatchedDisk.Watcher crash =
        (action, _) -> {
          if (armed.get() && action != Action.READ) {
            found.add(assertHolds(disk.afterKill(), BEFORE, BEFORE + 1));
            found.add(assertHolds(disk.afterPowerLoss(disk.operations()), BEFORE, BEFORE + 1));
          }
        };
    try (Database database = Databases.open(new WatchedDisk(disk, crash), Script.OPTIONS)) {
      Script.advance(database, BEFORE);
      armed.set(true);
      commitUnlogged(database);
      armed.set(false);
    }

    assertThat(found).containsExactly(BEFORE, BEFORE + 1);
  }

  @Test
  void reopeningFreesWhatAKilledCommitWrote() {
    var disk = new SimulatedDisk();
    List<SimulatedDisk> killed = new ArrayList<>();
    var armed = new AtomicBoolean();
    WatchedDisk.Watcher kill =
        (action, _) -> {
          if (armed.get() && action == Action.RENAME) {
            killed.add(disk.afterKill());
          }
        };
    int before;
    try (Database database = Databases.open(new WatchedDisk(disk, kill), Script.OPTIONS);
        var write = LargeWrite.begin(database, 0)) {
      before = disk.content("graph").length;
      write.graph().createNode("Note", Map.of("text", "a".repeat(3 << 20)));
      write.graph().createNode("Note", Map.of());
      armed.set(true);
      write.commit();
    }
    SimulatedDisk left = killed.getFirst();
    assertThat(left.content("graph").length).isGreaterThan(before);

    Databases.open(left, Script.OPTIONS).close();

    assertThat(left.content("graph").length).isEqualTo(before);
    assertThat(left.fingerprint()).doesNotContainKey("checkpoint.tmp");
  }

  @Test
  @Timeout(60)
  void closeFromAnotherThreadRollsItBack() {
    var disk = new SimulatedDisk();
    Database database = Databases.open(disk, Script.OPTIONS);
    Script.advance(database, BEFORE);
    CompletableFuture<Void> closing;
    try (var write = LargeWrite.begin(database, 0)) {
      Script.nextCommit(write.graph());
      closing = CompletableFuture.runAsync(database::close, Thread::startVirtualThread);
      assertThatThrownBy(
              () -> {
                while (true) {
                  long _ = write.graph().commitNumber();
                }
              })
          .hasMessageContaining("closed");
    }
    closing.join();
    assertHolds(disk, BEFORE, BEFORE);
  }

  @Test
  @Timeout(60)
  void fullDiskHidesTheCommitAndLeavesNobodyWaitingForIt() {
    var disk = new SimulatedDisk();
    try (Database database = Databases.open(disk, Script.OPTIONS)) {
      Script.advance(database, BEFORE);
      disk.leaveFreeBytes(0);

      assertThatThrownBy(() -> commitUnlogged(database))
          .hasMessageContainingAll("No space left", "read-only until it is reopened");

      disk.heal();
      Script.assertReads(database, BEFORE, BEFORE);
      assertThatThrownBy(database::checkpoint).isInstanceOf(StorageException.class);
      assertThatThrownBy(() -> Script.advance(database, BEFORE + 1))
          .isInstanceOf(StorageException.class);
    }
    assertHolds(disk, BEFORE, BEFORE);
  }

  @Test
  void rollbackUndoesItAndTheNextTransactionIsLogged() {
    var disk = new SimulatedDisk();
    try (Database database = Databases.open(disk, Script.OPTIONS)) {
      Script.advance(database, BEFORE);
      try (var write = LargeWrite.begin(database, 0)) {
        Script.nextCommit(write.graph());
      }
      Script.assertPrefix(database, BEFORE, BEFORE);

      String checkpoint = disk.fingerprint().get("checkpoint");
      Script.advance(database, BEFORE + 1);

      assertThat(disk.fingerprint()).containsEntry("checkpoint", checkpoint);
      assertHolds(disk.afterPowerLoss(1), BEFORE + 1, BEFORE + 1);
    }
  }

  private static void commitUnlogged(Database database) {
    try (var write = LargeWrite.begin(database, 0)) {
      Script.nextCommit(write.graph());
      write.commit();
    }
  }

  /** Also that a further commit, which is logged, survives a second crash. */
  private static int assertHolds(SimulatedDisk disk, int least, int most) {
    try (Database database = Databases.open(disk, Script.OPTIONS)) {
      Script.assertPrefix(database, least, most);
      int commit = Script.latestCommit(database);
      int next = Math.min(commit + 1, Script.COMMITS);
      Script.advance(database, next);
      try (Database again = Databases.open(disk.afterKill(), Script.OPTIONS)) {
        Script.assertPrefix(again, next, next);
      }
      return commit;
    }
  }
}
