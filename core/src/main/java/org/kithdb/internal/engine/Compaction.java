package org.kithdb.internal.engine;

import java.io.IOException;
import java.util.function.DoubleConsumer;
import org.kithdb.Options;
import org.kithdb.error.ReadOnlyException;
import org.kithdb.internal.checkpoint.Checkpoints;
import org.kithdb.internal.disk.Disk;

/**
 * Replaces a closed database's files with a {@link GraphCopy} of them. The old ones are only read
 * until the copy takes over, so a crash finds one or the other.
 */
final class Compaction {
  private Compaction() {}

  static void run(Disk disk, Options options, DoubleConsumer progress) {
    if (options.readOnly()) {
      throw new ReadOnlyException("Compaction rewrites the files, so it cannot be read-only.");
    }
    try (var _ = disk.lock()) {
      Checkpoints old = Checkpoints.open(disk);
      // The engine closes its folder, and the lock must outlast it.
      var folder = new Folder(disk, () -> {}, old, false);
      try (Engine source = Engine.open(folder, options.withReadOnly(true).withPreload(false))) {
        disk.announceOwner();
        old.deleteOtherGenerations();
        SearchCache.delete(disk);
        try (Checkpoints next = Checkpoints.createSuccessor(disk)) {
          next.setWatermarks(old.watermarks());
          source.copyTo(next, progress);
        }
      }
      // Windows deletes no file that is open.
      try (Checkpoints published = Checkpoints.open(disk)) {
        published.deleteOtherGenerations();
      }
    } catch (IOException e) {
      throw Folder.notUnlocked(disk, e);
    }
  }
}
