package org.kithdb.internal.engine;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.SYNC;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Optional;
import org.kithdb.error.KithException;
import org.kithdb.internal.checkpoint.Checkpoints;
import org.kithdb.internal.disk.Disk;
import org.kithdb.internal.disk.FileErrors;
import org.kithdb.internal.disk.LocalDisk;
import org.kithdb.internal.disk.ReadOnlyDisk;

/**
 * Copies a snapshot of a database, and its users. The users are durable first, because a server
 * would let anyone in to a copy that a crash had left without them.
 */
final class Backup {
  private static final String USERS = "users";

  private Backup() {}

  static void take(Engine source, Disk target) {
    try (var _ = Folder.lockEmpty(target)) {
      write(source, target);
    } catch (IOException e) {
      throw Folder.notUnlocked(target, e);
    }
  }

  private static void write(Engine source, Disk target) {
    try {
      source.folder().ifPresent(folder -> copyUsers(folder.resolve(USERS), target));
      try (var copy = new Folder(target, () -> {}, Checkpoints.create(target), true)) {
        source.copyTo(copy.checkpoints(), _ -> {});
      }
    } catch (RuntimeException e) {
      try {
        if (!Checkpoints.exists(target)) {
          target.delete(USERS);
        }
      } catch (IOException | KithException alsoFailed) {
        e.addSuppressed(alsoFailed);
      }
      throw e;
    }
  }

  /** Where a disk is in the file system, if it is there at all. */
  static Optional<Path> pathOf(Disk disk) {
    return switch (disk) {
      case LocalDisk local -> Optional.of(local.folder());
      case ReadOnlyDisk(LocalDisk local) -> Optional.of(local.folder());
      default -> Optional.empty();
    };
  }

  /** Goes by paths, since a {@link Disk} has no files that only their owner can read. */
  private static void copyUsers(Path source, Disk target) {
    byte[] users;
    try {
      users = Files.readAllBytes(source);
    } catch (NoSuchFileException _) {
      return;
    } catch (IOException e) {
      throw FileErrors.failed("read " + source, e);
    }
    Path copy = Path.of(target.describe(USERS));
    try {
      if (copy.getFileSystem().supportedFileAttributeViews().contains("posix")) {
        Files.createFile(
            copy,
            PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------")));
      }
      Files.write(copy, users, CREATE, WRITE, SYNC);
      target.syncDirectory();
    } catch (IOException e) {
      throw FileErrors.failed("write " + copy, e);
    }
  }
}
