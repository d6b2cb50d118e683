package org.kithdb.internal.engine;

import java.lang.System.Logger.Level;
import java.util.function.DoubleConsumer;
import org.kithdb.Options;
import org.kithdb.internal.checkpoint.Checkpoints;
import org.kithdb.internal.disk.Disk;
import org.kithdb.internal.format1.Format1;
import org.kithdb.internal.store.Store;

/**
 * Replaces the files of an earlier format with a {@link GraphCopy} of what they hold. They are only
 * read until the copy takes over, so a crash leaves a folder that one release or the other opens.
 */
final class Migration {
  private Migration() {}

  /** Returns a folder in today's format under the same lock, which is released if that fails. */
  static Folder ifNeeded(Folder folder, Options options, DoubleConsumer progress) {
    if (!Format1.wrote(folder.checkpoints())) {
      return folder;
    }
    Disk disk = folder.disk();
    try {
      migrate(disk, folder.checkpoints(), options, progress);
      return new Folder(disk, folder.lock(), Checkpoints.open(disk), false);
    } catch (RuntimeException | Error e) {
      try (folder) {
        throw e;
      }
    }
  }

  /** Reports the start and the end of one in the log. */
  static DoubleConsumer logged(String folder) {
    return new DoubleConsumer() {
      private boolean started;

      @Override
      public void accept(double done) {
        if (!started || done == 1) {
          String line = started ? "Migrated %s." : "Migrating %s from file format 1 to 2.";
          System.getLogger("org.kithdb").log(Level.INFO, line.formatted(folder));
          started = true;
        }
      }
    };
  }

  private static void migrate(
      Disk disk, Checkpoints old, Options options, DoubleConsumer progress) {
    progress.accept(0);
    try (old;
        var store = new Store(options.sizeLimit(), false)) {
      var source =
          new Format1(old, store, Image.restoreStore(old, store, options.withPreload(false)));
      disk.announceOwner();
      // What a killed migration left may fill the disk.
      old.deleteOtherGenerations();
      try (var next = new Folder(disk, () -> {}, Checkpoints.createSuccessor(disk), true)) {
        GraphCopy.of(source.catalog())
            .buildingIndexes()
            .writeTo(next.checkpoints(), source.commit(), progress);
      }
    }
  }
}
