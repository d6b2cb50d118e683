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
import java.util.function.Supplier;
import org.kithdb.error.KithException;
import org.kithdb.internal.checkpoint.Checkpoints;
import org.kithdb.internal.disk.Disk;
import org.kithdb.internal.disk.FileErrors;
import org.kithdb.internal.disk.LocalDisk;
import org.kithdb.internal.disk.ReadOnlyDisk;

/**
 * Copies a database's published checkpoint and its users. The users are durable first, because a
 * server would let anyone in to a copy that a crash had left without them.
 */
final class Backup {
  private static final String USERS = "users";

  private Backup() {}

  /** Takes a checkpoint and copies it. Other checkpoints wait, and so do writers that need one. */
  static void take(Checkpointer source, Supplier<Disk> target) {
    source.exclusively(
        () -> {
          Disk disk = target.get();
          try (var _ = Folder.lockEmpty(disk)) {
            source.checkpoint();
            write(source.folder(), disk);
          } catch (IOException e) {
            throw Folder.notUnlocked(disk, e);
          }
        });
  }

  private static void write(Folder source, Disk target) {
    try {
      copyUsers(source.disk(), target);
      source.checkpoints().copyTo(target);
    } catch (KithException e) {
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
  private static void copyUsers(Disk source, Disk target) {
    if (pathOf(source).isEmpty()) {
      return;
    }
    byte[] users;
    try {
      users = Files.readAllBytes(pathOf(source).orElseThrow().resolve(USERS));
    } catch (NoSuchFileException _) {
      return;
    } catch (IOException e) {
      throw FileErrors.failed("read " + source.describe(USERS), e);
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
