package org.kithdb.internal.disk;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.NoSuchFileException;
import java.nio.file.NotDirectoryException;
import org.kithdb.error.DamagedFileException;
import org.kithdb.error.StorageException;

/** The wording of what can be wrong with a file. */
public final class FileErrors {
  static final String REMEDY = "Nothing was changed. Restore the database from a backup.";

  private FileErrors() {}

  /** Opens a file without which the database is damaged. */
  public static DiskFile openRequired(Disk disk, String name) throws IOException {
    try {
      return disk.open(name);
    } catch (NoSuchFileException e) {
      throw new DamagedFileException("%s is missing. %s".formatted(disk.describe(name), REMEDY));
    }
  }

  public static DamagedFileException damaged(
      String file, long offset, String expected, Object found) {
    return new DamagedFileException(
        "%s is damaged at byte %s: expected %s, found %s. %s"
            .formatted(file, offset, expected, found, REMEDY));
  }

  public static DamagedFileException wrongLength(String file, long expected, long found) {
    String cause = found < expected ? " (it was cut short)" : "";
    return damaged(file, Math.min(expected, found), expected + " bytes in all", found + cause);
  }

  public static void requireChecksum(String file, long offset, int expected, int found) {
    if (expected != found) {
      throw damaged(file, offset, "checksum %08x".formatted(expected), "%08x".formatted(found));
    }
  }

  /** The failure of an {@code action}, which completes the words "Could not". */
  public static StorageException failed(String action, IOException cause) {
    return new StorageException(
        "Could not %s: %s. Check the path, its permissions and the disk's free space."
            .formatted(action, reason(cause)),
        cause);
  }

  /** The system's reason, which some exceptions carry only in their type. */
  public static String reason(Throwable cause) {
    String message = cause.getMessage();
    return switch (cause) {
      case AccessDeniedException _ -> "no permission for " + message;
      case NoSuchFileException _ -> message + " does not exist";
      case NotDirectoryException _ -> message + " is not a folder";
      default -> message == null ? cause.toString() : message;
    };
  }
}
