package org.kithdb.internal.checkpoint;

import java.io.IOException;
import org.kithdb.internal.disk.Disk;
import org.kithdb.internal.disk.FileErrors;

/**
 * Puts a new database in the place of another, within one folder, since a mount point cannot be
 * renamed. The new one becomes the folder's next generation, so a crash finds one or the other.
 */
public final class Replacement {
  /** The folder, inside the database's own, in which the new one is built. */
  public static final String STAGING = "replacement.tmp";

  private Replacement() {}

  /**
   * Replaces the closed, locked database on {@code disk}, which may be damaged.
   *
   * @param staged its folder {@link #STAGING}, with a database whose log is empty
   */
  public static void install(Disk disk, Disk staged) {
    try (var source = new PageReader(staged);
        Checkpoints next = Checkpoints.createSuccessor(disk)) {
      Manifest manifest = source.manifest;
      next.write(source.asImage(), manifest.commit, next.logPosition(), manifest.state);
      next.deleteOtherGenerations();
    } catch (IOException e) {
      throw FileErrors.failed("replace the database in " + disk.describe(""), e);
    }
  }
}
