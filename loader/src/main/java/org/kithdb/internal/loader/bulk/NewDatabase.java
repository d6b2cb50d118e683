package org.kithdb.internal.loader.bulk;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.kithdb.BulkLoad;
import org.kithdb.Database;
import org.kithdb.Options;
import org.kithdb.error.KithException;
import org.kithdb.error.StorageException;
import org.kithdb.internal.checkpoint.DatabaseFiles;
import org.kithdb.internal.loader.EmptyFolder;
import org.kithdb.schema.Declaration;

/** Puts a bulk-loaded database in a folder: whole or not at all, and over another only if asked. */
public final class NewDatabase {
  private static final Pattern USERS_FILE = Pattern.compile("users(\\.tmp|\\.lock)?");

  private static final String KILLED_REPLACEMENT = "replacement.tmp";

  private NewDatabase() {}

  /** Runs {@code fill}, which must commit its load, and makes the result the folder's database. */
  public static void create(
      Path folder,
      List<Declaration> schema,
      Options options,
      boolean replace,
      Consumer<BulkLoad> fill) {
    try {
      if (!Database.exists(folder)) {
        requireOnlyDatabaseFiles(folder);
        build(folder, schema, options, fill);
      } else if (replace) {
        requireOnlyDatabaseFiles(folder);
        BulkLoad.replace(folder, schema, options, fill);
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

  private static void build(
      Path folder, List<Declaration> schema, Options options, Consumer<BulkLoad> fill) {
    try (BulkLoad load = BulkLoad.create(folder, schema, options)) {
      fill.accept(load);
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
      Optional<Path> other =
          entries
              .filter(entry -> !isDatabaseFile(entry) && !EmptyFolder.belongsToFileSystem(entry))
              .sorted()
              .findFirst();
      if (other.isPresent()) {
        throw new KithException(
            "%s holds %s, which is no part of a database. Choose a new or empty folder."
                .formatted(folder, other.get().getFileName()));
      }
    }
  }

  private static boolean isDatabaseFile(Path entry) {
    String name = String.valueOf(entry.getFileName());
    return Files.isRegularFile(entry)
        ? DatabaseFiles.include(name) || USERS_FILE.matcher(name).matches()
        : name.equals(KILLED_REPLACEMENT) || name.equals(DatabaseFiles.SEARCH_CACHE);
  }
}
