package org.kithdb.acid.fault;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.kithdb.BulkLoad;
import org.kithdb.Database;
import org.kithdb.error.DatabaseInUseException;
import org.kithdb.error.StorageException;
import org.kithdb.internal.checkpoint.Replacement;
import org.kithdb.internal.disk.Disk;
import org.kithdb.internal.disk.LocalDisk;
import org.kithdb.internal.disk.SimulatedDisk;
import org.kithdb.internal.engine.Databases;
import org.kithdb.schema.Nodes;

class ReplacementTest {
  private static final List<Nodes> SCHEMA = List.of(Nodes.of("New"));

  @TempDir Path folder;

  /** The graph has a cold extent, and so is larger, from commit 5 on. */
  @ParameterizedTest(name = "commit {0} by commit {1}")
  @CsvSource({"6, 2", "3, 6"})
  void crashAtAnyChangeLeavesTheOldDatabaseOrTheNew(int old, int fresh) {
    SimulatedDisk original = killedAfter(old);
    var staged = new SimulatedDisk();
    try (Database database = Databases.open(staged, Script.OPTIONS)) {
      Script.advance(database, fresh);
    }
    SimulatedDisk disk = original.afterKill();
    Set<Integer> found = new TreeSet<>();
    WatchedDisk.Watcher crash =
        (action, _) -> {
          if (action != WatchedDisk.Action.READ && action != WatchedDisk.Action.WRITE) {
            found.add(commitIn(disk.afterKill()));
            found.add(commitIn(disk.afterPowerLoss(disk.operations())));
          }
        };

    Replacement.install(new WatchedDisk(disk, crash), staged);

    assertThat(found).containsExactlyInAnyOrder(old, fresh);
    assertThat(commitIn(disk.afterPowerLoss(1))).isEqualTo(fresh);
    assertThat(disk.bytes()).isEqualTo(staged.bytes());
    try (Database database = Databases.open(disk, Script.OPTIONS)) {
      Script.advance(database, Script.COMMITS);
      assertThat(commitIn(disk.afterKill())).isEqualTo(Script.COMMITS);
    }
  }

  @Test
  void fullDiskLeavesTheOldDatabaseWritable() {
    SimulatedDisk disk = killedAfter(3);
    disk.leaveFreeBytes(3 << 19);

    assertThatThrownBy(() -> Replacement.install(disk, killedAfter(6)))
        .isInstanceOf(StorageException.class)
        .hasMessageContaining("No space left");

    disk.heal();
    try (Database database = Databases.open(disk, Script.OPTIONS)) {
      Script.assertPrefix(database, 3, 3);
      Script.advance(database, Script.COMMITS);
      assertThat(commitIn(disk.afterKill())).isEqualTo(Script.COMMITS);
    }
  }

  @Test
  void oldDatabaseIsLockedMeanwhileAndStaysWithoutACommit() {
    createOld();

    BulkLoad.replace(
        folder,
        SCHEMA,
        _ ->
            assertThatThrownBy(() -> Database.open(folder))
                .isInstanceOf(DatabaseInUseException.class));

    assertThat(commitIn(new LocalDisk(folder))).isEqualTo(2);
    assertThat(folder.resolve(Replacement.STAGING)).doesNotExist();
  }

  @ParameterizedTest
  @ValueSource(strings = {"graph", "checkpoint", "log-1", "replacement.tmp/checkpoint"})
  void damageAndAKilledReplacementAreSweptAway(String name) throws IOException {
    createOld();
    Files.createDirectories(folder.resolve(name).getParent());
    Files.writeString(folder.resolve(name), "damaged");

    BulkLoad.replace(folder, SCHEMA, BulkLoad::commit);

    try (Database database = Database.open(folder)) {
      assertThat(database.schema().tables()).extracting(Object::toString).containsExactly("New");
    }
    assertThat(folder.resolve(Replacement.STAGING)).doesNotExist();
  }

  private void createOld() {
    try (Database database = Database.open(folder)) {
      Script.advance(database, 2);
    }
  }

  /** A database whose last commit is only in its log. */
  private static SimulatedDisk killedAfter(int commit) {
    var disk = new SimulatedDisk();
    try (Database database = Databases.open(disk, Script.OPTIONS)) {
      Script.advance(database, commit - 1);
      database.checkpoint();
      Script.advance(database, commit);
      return disk.afterKill();
    }
  }

  private static int commitIn(Disk disk) {
    try (Database database = Databases.open(disk, Script.OPTIONS)) {
      Script.assertPrefix(database, 0, Script.COMMITS);
      return Script.latestCommit(database);
    }
  }
}
