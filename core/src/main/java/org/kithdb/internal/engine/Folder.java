package org.kithdb.internal.engine;

import java.io.Closeable;
import java.io.IOException;
import java.util.function.Function;
import org.kithdb.error.KithException;
import org.kithdb.error.StorageException;
import org.kithdb.internal.checkpoint.Checkpoints;
import org.kithdb.internal.disk.Disk;

/**
 * A database's files, locked for this process.
 *
 * @param isNew whether no checkpoint has been published yet, so that there is no database so far
 */
record Folder(Disk disk, Closeable lock, Checkpoints checkpoints, boolean isNew)
    implements AutoCloseable {
  static Folder openOrCreate(Disk disk) {
    return locked(
        disk, lock -> Checkpoints.exists(disk) ? opened(disk, lock) : created(disk, lock));
  }

  static Folder open(Disk disk) {
    return locked(disk, lock -> opened(disk, lock));
  }

  static Folder create(Disk disk) {
    return locked(disk, lock -> created(disk, lock));
  }

  /** Locks a folder in which a database is about to be made by other means. */
  static Closeable lockEmpty(Disk disk) {
    if (!Checkpoints.isEmpty(disk)) {
      throw new KithException(
          "%s is not empty. Choose an empty or a new folder.".formatted(disk.describe("")));
    }
    return disk.lock();
  }

  static StorageException notUnlocked(Disk disk, IOException e) {
    return new StorageException("Could not unlock " + disk.describe("") + ": " + e.getMessage(), e);
  }

  private static Folder opened(Disk disk, Closeable lock) {
    return new Folder(disk, lock, Checkpoints.open(disk), false);
  }

  private static Folder created(Disk disk, Closeable lock) {
    return new Folder(disk, lock, Checkpoints.create(disk), true);
  }

  private static Folder locked(Disk disk, Function<Closeable, Folder> opener) {
    // Checked first, so that not even a lock file is left among someone else's files.
    if (!Checkpoints.exists(disk) && !Checkpoints.isEmpty(disk)) {
      throw new KithException(
          "%s holds other files and no database. Choose an empty or a new folder."
              .formatted(disk.describe("")));
    }
    Closeable lock = disk.lock();
    try {
      return opener.apply(lock);
    } catch (RuntimeException | Error e) {
      try {
        lock.close();
      } catch (IOException alsoFailed) {
        e.addSuppressed(alsoFailed);
      }
      throw e;
    }
  }

  /** Unlocks it, and removes a creation that was never finished. */
  @Override
  public void close() {
    try (lock) {
      checkpoints.abandon();
    } catch (IOException e) {
      throw notUnlocked(disk, e);
    }
  }
}
