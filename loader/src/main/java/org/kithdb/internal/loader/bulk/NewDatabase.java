package org.kithdb.internal.loader.bulk;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.nio.file.StandardCopyOption.COPY_ATTRIBUTES;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.io.file.PathUtils;
import org.kithdb.BulkLoad;
import org.kithdb.Database;
import org.kithdb.error.DamagedFileException;
import org.kithdb.error.KithException;
import org.kithdb.error.StorageException;
import org.kithdb.error.UnsupportedFormatException;
import org.kithdb.schema.Declaration;

/** Puts a bulk-loaded database in a folder: whole or not at all, and over another only if asked. */
public final class NewDatabase {
  private static final Pattern DATABASE_FILE =
      Pattern.compile(
          "graph|lock|checkpoint(\\.tmp|\\.first)?|log(\\.tmp|-\\d+)|users(\\.tmp|\\.lock)?");

  private NewDatabase() {}

  /** Runs {@code fill}, which must commit its load, and makes the result the folder's database. */
  public static void create(
      Path folder, List<Declaration> schema, boolean replace, Consumer<BulkLoad> fill) {
    try {
      if (!Database.exists(folder)) {
        requireOnlyDatabaseFiles(folder);
        build(folder, schema, fill);
      } else if (replace) {
        replace(folder.toRealPath(), schema, fill);
      } else {
        throw new KithException(
            folder + " already holds a database. Choose another folder, or use --replace.");
      }
    } catch (IOException e) {
      throw new StorageException(
          "%s: cannot put a database here (%s). Check the permissions and the free space."
              .formatted(folder, e),
          e);
    }
  }

  private static void build(Path folder, List<Declaration> schema, Consumer<BulkLoad> fill) {
    try (BulkLoad load = BulkLoad.create(folder, schema)) {
      fill.accept(load);
    }
  }

  /** Builds beside the old database, so that two renames exchange them. */
  private static void replace(Path folder, List<Declaration> schema, Consumer<BulkLoad> fill)
      throws IOException {
    requireOnlyDatabaseFiles(folder);
    requireClosed(folder);
    Path work =
        Files.createTempDirectory(folder.resolveSibling(""), folder.getFileName() + ".replacing-");
    Path fresh = work.resolve("new");
    Path old = work.resolve("old");
    try {
      build(fresh, schema, fill);
      requireOnlyDatabaseFiles(folder);
      requireClosed(folder);
      keepUsers(folder, fresh);
      Files.move(folder, old, ATOMIC_MOVE);
      try {
        Files.move(fresh, folder, ATOMIC_MOVE);
      } catch (IOException e) {
        Files.move(old, folder, ATOMIC_MOVE);
        throw e;
      }
      syncDirectory(folder.resolveSibling(""));
      PathUtils.deleteDirectory(old);
    } finally {
      if (!Files.exists(old)) {
        PathUtils.deleteDirectory(work);
      }
    }
  }

  /** A server would let anyone in to a database that had lost its users. */
  private static void keepUsers(Path folder, Path fresh) throws IOException {
    Path users = folder.resolve("users");
    if (Files.exists(users)) {
      Path copy = Files.copy(users, fresh.resolve("users"), COPY_ATTRIBUTES);
      try (FileChannel file = FileChannel.open(copy, WRITE)) {
        file.force(true);
      }
      syncDirectory(fresh);
    }
  }

  /** Refuses a folder that holds anything of the user's, before the engine so much as locks it. */
  private static void requireOnlyDatabaseFiles(Path folder) throws IOException {
    if (!Files.exists(folder)) {
      return;
    }
    if (!Files.isDirectory(folder)) {
      throw new KithException(folder + " is not a folder. Choose a new or empty folder.");
    }
    try (Stream<Path> entries = Files.list(folder)) {
      Optional<Path> other = entries.filter(entry -> !isDatabaseFile(entry)).sorted().findFirst();
      if (other.isPresent()) {
        throw new KithException(
            "%s holds %s, which is no part of a database. Choose a new or empty folder."
                .formatted(folder, other.get().getFileName()));
      }
    }
  }

  private static boolean isDatabaseFile(Path entry) {
    return Files.isRegularFile(entry)
        && DATABASE_FILE.matcher(String.valueOf(entry.getFileName())).matches();
  }

  private static void requireClosed(Path folder) {
    try {
      Database.open(folder).close();
    } catch (DamagedFileException | UnsupportedFormatException _) {
      // Opening takes the lock before it reads, so nobody is using this unreadable database.
    }
  }

  private static void syncDirectory(Path folder) throws IOException {
    try (FileChannel directory = FileChannel.open(folder)) {
      directory.force(true);
    } catch (AccessDeniedException _) {
      // Windows cannot open a directory.
    }
  }
}
