package org.kithdb.internal.server.http;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.Semaphore;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.kithdb.Database;
import org.kithdb.client.CallException;
import org.kithdb.client.ErrorCode;
import org.kithdb.error.StorageException;
import org.kithdb.internal.server.auth.UsersFile;

/** Takes online backups into one folder, one at a time. */
public final class Backups {
  private static final Pattern SAFE_NAME = Pattern.compile("[A-Za-z0-9][A-Za-z0-9._-]{0,99}");

  record Backup(String name) {
    Backup {
      if (!SAFE_NAME.matcher(name).matches()) {
        throw new IllegalArgumentException(
            "A backup's name is up to 100 letters, digits, dots, dashes and underscores, and starts with a letter or digit.");
      }
    }
  }

  private final Database database;
  private final @Nullable Path folder;
  private final @Nullable UsersFile users;
  private final Semaphore turn = new Semaphore(1);

  /** With no folder, it refuses. {@code users} are the server's, if not the database's own. */
  public Backups(Database database, @Nullable Path folder, @Nullable UsersFile users) {
    this.database = database;
    this.folder = folder;
    this.users = users;
  }

  void take(Backup backup) {
    if (folder == null) {
      throw new CallException(
          ErrorCode.FORBIDDEN, "This server has no folder for backups. Start it with one.");
    }
    if (!turn.tryAcquire()) {
      throw new CallException(ErrorCode.OVERLOADED, "A backup is running. Try again later.");
    }
    try {
      Path target = Files.createDirectories(folder).resolve(backup.name);
      // What a failed backup has left is no backup, and does not take the name.
      if (Files.isSymbolicLink(target) || Database.exists(target)) {
        throw new CallException(
            ErrorCode.CONSTRAINT,
            "There is a backup named %s already. Choose another name.".formatted(backup.name));
      }
      database.backup(target);
      if (users != null) {
        users.copyTo(UsersFile.of(target));
      }
    } catch (IOException | StorageException e) {
      throw new CallException(
          ErrorCode.FAILED, "The backup failed, and must not be used: " + e.getMessage());
    } finally {
      turn.release();
    }
  }
}
