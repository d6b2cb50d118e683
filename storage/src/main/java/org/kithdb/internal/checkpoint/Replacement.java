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
      copy(source, next);
      next.deleteOtherGenerations();
    } catch (IOException e) {
      throw FileErrors.failed("replace the database in " + disk.describe(""), e);
    }
  }

  /**
   * Stages the published checkpoint of {@code disk}, which must not change meanwhile, in an empty
   * folder. Unlike a backup, it keeps even unused names, so the same log can follow both.
   */
  public static Watermarks stage(Disk disk, Disk staged) {
    try (var source = new PageReader(disk);
        Checkpoints target = Checkpoints.create(staged)) {
      copy(source, target);
      return target.watermarks();
    } catch (IOException e) {
      throw FileErrors.failed("copy the checkpoint in " + disk.describe(""), e);
    }
  }

  private static void copy(PageReader source, Checkpoints target) {
    Manifest manifest = source.manifest;
    target.setWatermarks(manifest.watermarks);
    target.write(source.asImage(), manifest.commit, target.logPosition(), manifest.state);
  }
}
