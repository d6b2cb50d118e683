package org.kithdb.internal.cli.command;

import java.nio.file.Path;
import org.kithdb.Database;
import org.kithdb.Options;
import org.kithdb.error.KithException;
import org.kithdb.internal.engine.Databases;
import picocli.CommandLine.Parameters;

/** The first argument of a command that must never create a database. */
public final class ExistingDatabase {
  @Parameters(index = "0", paramLabel = "DB", description = "The database's folder.")
  private Path folder;

  /** The database's folder. */
  public Path folder() {
    return folder;
  }

  /** Opens the database, or fails if there is none. */
  public Database open(Options options) {
    return open(folder, options);
  }

  /** Opens the database in a folder, or fails if there is none. */
  public static Database open(Path folder, Options options) {
    return openOrCreate(require(folder), options);
  }

  /** Opens or creates the database in a folder, and shows the progress of a migration. */
  public static Database openOrCreate(Path folder, Options options) {
    try (var migration = new MigrationProgress(folder)) {
      return Databases.open(folder, options, migration);
    }
  }

  /** Returns a folder, or fails if it holds no database. */
  public static Path require(Path folder) {
    if (!Database.exists(folder)) {
      throw new KithException(
          "%s holds no database. Check the path, or create one with 'kith import', 'kith load' or a write in 'kith cypher'."
              .formatted(folder));
    }
    return folder;
  }
}
