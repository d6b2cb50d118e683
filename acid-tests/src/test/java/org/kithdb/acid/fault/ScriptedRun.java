package org.kithdb.acid.fault;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.kithdb.Database;
import org.kithdb.error.StorageException;
import org.kithdb.internal.checkpoint.Checkpoints;
import org.kithdb.internal.disk.Disk;
import org.kithdb.internal.disk.SimulatedDisk;
import org.kithdb.internal.engine.Databases;

/**
 * Takes one database from its creation through the {@link Script}, with checkpoints, a backup and a
 * reopening. It meets an error as an operator would: it repairs the disk, reopens the database only
 * if it must, and goes on. Anything but a {@link StorageException} ends the run.
 */
final class ScriptedRun implements AutoCloseable {
  private final Disk disk;
  private final Runnable repair;
  private final List<StorageException> errors = new ArrayList<>();
  private Database database;
  private volatile int acknowledged;

  ScriptedRun(Disk disk, Runnable repair) {
    this.disk = disk;
    this.repair = repair;
  }

  /** Runs the whole script on a disk that may fail, and asserts that nothing is lost or leaked. */
  static List<StorageException> survive(SimulatedDisk disk, long seed) throws IOException {
    var run = new ScriptedRun(disk, disk::heal);
    try (run) {
      run.play();
      // Before closing, whose checkpoint would hide a commit that never reached the medium.
      try (Database survivor = Databases.open(disk.afterPowerLoss(seed), Script.OPTIONS)) {
        Script.assertPrefix(survivor, Script.COMMITS, Script.COMMITS);
      }
    }
    assertThat(disk.openFiles()).as("open files").isZero();
    disk.lock().close();
    return run.errors;
  }

  void play() {
    open();
    commitUpTo(3);
    backUp();
    commitUpTo(5);
    attempt(database::checkpoint);
    commitUpTo(Script.LARGE_COMMIT);
    close();
    open();
    commitUpTo(Script.COMMITS);
  }

  int acknowledged() {
    return acknowledged;
  }

  private void open() {
    Runnable open = () -> database = Databases.open(disk, Script.OPTIONS);
    if (!attempt(open)) {
      open.run();
    }
    Script.assertReads(database, acknowledged, acknowledged + 1);
    acknowledged = Script.latestCommit(database);
  }

  private void commitUpTo(int last) {
    while (acknowledged < last) {
      int next = acknowledged + 1;
      if (attempt(() -> database.update(Script::nextCommit))) {
        acknowledged = next;
      } else {
        assertThat(errors.getLast()).hasMessageContaining("read-only until it is reopened");
        Script.assertPrefix(database, acknowledged, acknowledged);
        close();
        open();
      }
    }
  }

  private void backUp() {
    var target = new SimulatedDisk();
    if (attempt(() -> Databases.backup(database, target))) {
      assertThat(Checkpoints.exists(target)).isTrue();
    } else {
      assertThat(Checkpoints.isEmpty(target)).as("a failed backup left no database").isTrue();
    }
    assertThat(target.openFiles()).as("open files of the backup").isZero();
  }

  private boolean attempt(Runnable action) {
    try {
      action.run();
      return true;
    } catch (StorageException e) {
      errors.add(e);
      repair.run();
      return false;
    }
  }

  @Override
  public void close() {
    if (database != null) {
      attempt(database::close);
    }
  }
}
