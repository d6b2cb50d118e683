package org.kithdb.internal.checkpoint;

import static org.kithdb.internal.checkpoint.DatabaseFiles.CHECKPOINT;
import static org.kithdb.internal.checkpoint.DatabaseFiles.CREATING;
import static org.kithdb.internal.checkpoint.DatabaseFiles.GRAPH;

import java.io.IOException;
import org.kithdb.error.DamagedFileException;
import org.kithdb.error.UnsupportedFormatException;
import org.kithdb.internal.disk.Disk;
import org.kithdb.internal.disk.FileErrors;
import org.kithdb.internal.log.Log;

/**
 * Puts a new database in the place of another, within one folder, since a mount point cannot be
 * renamed. The new one becomes the old one's next checkpoint, so a crash finds one or the other.
 */
public final class Replacement {
  /** The folder, inside the database's own, in which the new one is built. */
  public static final String STAGING = "replacement.tmp";

  private Replacement() {}

  /**
   * Replaces the closed, locked database on {@code disk}.
   *
   * @param staged its folder {@link #STAGING}, with a database whose log is empty
   */
  public static void install(Disk disk, Disk staged) {
    try {
      if (isSound(disk)) {
        try (Checkpoints old = Checkpoints.open(disk);
            var source = new PageReader(staged)) {
          old.startOver(source);
        }
      } else {
        moveOver(disk, staged);
      }
    } catch (IOException e) {
      throw FileErrors.failed("replace the database in " + disk.describe(""), e);
    }
  }

  private static boolean isSound(Disk disk) {
    try (Checkpoints old = Checkpoints.open(disk)) {
      old.verifyFiles();
      return true;
    } catch (DamagedFileException | UnsupportedFormatException unreadable) {
      return false;
    }
  }

  /** A crash here finds files of two databases, which open no more than the old one did. */
  private static void moveOver(Disk disk, Disk staged) throws IOException {
    disk.delete(CREATING);
    disk.rename(STAGING + "/" + GRAPH, GRAPH);
    disk.syncDirectory();
    for (String name : disk.list()) {
      if (Log.owns(name)) {
        disk.delete(name);
      }
    }
    for (String name : staged.list()) {
      if (Log.owns(name) || name.equals(CHECKPOINT)) {
        disk.rename(STAGING + "/" + name, name);
      }
    }
    disk.syncDirectory();
  }
}
