package org.kithdb.acid.fault;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.kithdb.Database;
import org.kithdb.ReadTx;
import org.kithdb.acid.fault.WatchedDisk.Action;
import org.kithdb.acid.fault.WatchedDisk.Watcher;
import org.kithdb.error.StorageException;
import org.kithdb.internal.checkpoint.Checkpoints;
import org.kithdb.internal.disk.LocalDisk;
import org.kithdb.internal.disk.SimulatedDisk;
import org.kithdb.internal.engine.Databases;
import org.kithdb.internal.server.auth.UsersFile;
import org.kithdb.schema.Alteration;
import org.kithdb.server.Role;

@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class BackupTest {
  @TempDir Path folder;

  @Test
  void backupsTakenBesideAWriterHoldWholeCommitsAndAllThatWereAcknowledged() throws Exception {
    try (Database database = Database.open(folder.resolve("db"))) {
      Notes.declare(database);
      var stop = new AtomicBoolean();
      Runnable writes =
          () -> {
            while (!stop.get()) {
              Notes.add(database, 2);
              LockSupport.parkNanos(2_000_000);
            }
          };
      var writer = CompletableFuture.runAsync(writes, Thread.ofPlatform()::start);
      try {
        for (int i = 0; i < 4; i++) {
          int acknowledged = database.read(Notes::count);
          database.backup(folder.resolve("backup" + i));
          try (Database backup = Database.open(folder.resolve("backup" + i))) {
            int count = backup.read(Notes::count);
            assertThat(count).isGreaterThanOrEqualTo(acknowledged);
            assertThat(count).isEqualTo(2 * (backup.read(ReadTx::commitNumber) - 1));
            Notes.assertHolds(backup, count);
          }
        }
      } finally {
        stop.set(true);
        writer.get();
      }
    }
  }

  @Test
  void commitsGoOnInTheMiddleOfABackupAndStayOutOfIt() {
    try (Database database = Database.open(folder.resolve("db"))) {
      Script.advance(database, 5);
      Watcher writer =
          (action, file) -> {
            if (action == Action.RESIZE && file.equals("graph")) {
              CompletableFuture.runAsync(() -> Script.advance(database, Script.COMMITS)).join();
            }
          };
      Databases.backup(database, new WatchedDisk(new LocalDisk(folder.resolve("backup")), writer));
      Script.assertPrefix(database, Script.COMMITS, Script.COMMITS);
    }
    try (Database backup = Database.open(folder.resolve("backup"))) {
      Script.assertPrefix(backup, 5, 5);
      Script.advance(backup, Script.COMMITS);
      Script.assertPrefix(backup, Script.COMMITS, Script.COMMITS);
    }
  }

  @Test
  void tableThatIsDroppedInTheMiddleOfABackupStaysInIt() {
    try (Database database = Database.inMemory()) {
      Notes.declare(database);
      // Enough to spill, which is the one sign that a copy is under way.
      Notes.add(database, 4000);
      var dropped = new AtomicBoolean();
      Watcher dropper =
          (action, _) -> {
            if (action == Action.RESIZE && !dropped.getAndSet(true)) {
              database.declare(new Alteration.DeleteNodes("Note"));
              for (int i = 0; i < 700; i++) {
                database.update(
                    tx -> tx.createNode("Other", Map.of("text", "x".repeat(Notes.NOTE_BYTES))));
              }
            }
          };
      Databases.backup(database, new WatchedDisk(new LocalDisk(folder), dropper));
      assertThat(database.schema().findTable("Note")).isEmpty();
    }
    try (Database backup = Database.open(folder)) {
      Notes.assertHolds(backup, 4000);
    }
  }

  @Test
  void backupThatFailsAtAnyOperationLeavesAWholeDatabaseOrNone() throws IOException {
    try (Database database = Databases.open(new SimulatedDisk(), Script.OPTIONS)) {
      Script.advance(database, 5);
      var healthy = new SimulatedDisk();
      Databases.backup(database, healthy);
      assertWholeBackup(healthy.afterPowerLoss(0));

      for (long nth = 1; nth <= healthy.operations(); nth++) {
        var failing = new SimulatedDisk();
        failing.failOperation(nth);
        var powerless = new SimulatedDisk();
        powerless.cutPowerAt(nth);
        for (SimulatedDisk target : List.of(failing, powerless)) {
          assertThatThrownBy(() -> Databases.backup(database, target))
              .isInstanceOf(StorageException.class);
          assertThat(target.openFiles()).isZero();
          target.lock().close();
        }
        for (SimulatedDisk left : List.of(failing, powerless.afterPowerLoss(nth))) {
          if (!Checkpoints.exists(left)) {
            Databases.backup(database, left);
          }
          assertWholeBackup(left);
        }
      }
      Script.advance(database, 6);
    }
  }

  @Test
  void databaseInMemoryOrOpenReadOnlyIsBackedUpToo() {
    try (Database database = Database.inMemory()) {
      Script.advance(database, Script.COMMITS);
      database.backup(folder.resolve("first"));
    }
    try (Database first =
        Database.open(folder.resolve("first"), Script.OPTIONS.withReadOnly(true))) {
      first.backup(folder.resolve("second"));
    }
    try (Database second = Database.open(folder.resolve("second"))) {
      Script.assertPrefix(second, Script.COMMITS, Script.COMMITS);
    }
  }

  @Test
  void backupHasTheUsersForItsOwnerAlone() throws IOException {
    Path backup = folder.resolve("backup");
    try (Database database = Database.open(folder.resolve("db"))) {
      UsersFile.of(folder.resolve("db")).add("ada", Role.ADMIN, "secret");
      database.backup(backup);
    }
    assertThat(UsersFile.of(backup).roles()).containsOnlyKeys("ada");
    assertThat(Files.getPosixFilePermissions(backup.resolve("users")))
        .isEqualTo(PosixFilePermissions.fromString("rw-------"));
  }

  @Test
  void backupThatCannotHaveTheUsersIsNoDatabaseAndCanBeTakenAgain() throws IOException {
    Path backup = folder.resolve("backup");
    try (Database database = Database.open(folder.resolve("db"))) {
      Path unreadable = Files.createDirectory(folder.resolve("db/users"));
      assertThatThrownBy(() -> database.backup(backup)).hasMessageContaining("users");
      assertThat(Database.exists(backup)).isFalse();
      Files.delete(unreadable);
      database.backup(backup);
      assertThat(Database.exists(backup)).isTrue();
    }
  }

  private static void assertWholeBackup(SimulatedDisk disk) {
    try (Database backup = Databases.open(disk, Script.OPTIONS)) {
      Script.assertPrefix(backup, 5, 5);
    }
  }
}
