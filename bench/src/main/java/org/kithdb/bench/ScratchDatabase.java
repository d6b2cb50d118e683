package org.kithdb.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import org.apache.commons.io.FileUtils;
import org.kithdb.Database;
import org.kithdb.Options;
import org.kithdb.error.StorageException;
import org.kithdb.loader.Progress;
import org.kithdb.loader.snb.DataSet;
import org.kithdb.loader.snb.SnbLoader;
import org.kithdb.snb.SnbSchema;

/** A data set loaded into a temporary folder, which goes when this is closed or the JVM exits. */
public final class ScratchDatabase implements AutoCloseable {
  private static final Set<String> MEMORY_FILE_SYSTEMS = Set.of("tmpfs", "ramfs");

  private final Thread removal;
  private final Path parent;
  private final Database database;
  private final Target target;
  private final double loadSeconds;

  private ScratchDatabase(DataSet data, Options options, Progress progress) {
    Path parent = createFolderOnDisk();
    this.parent = parent;
    removal = new Thread(() -> FileUtils.deleteQuietly(parent.toFile()), "kith-scratch-removal");
    Runtime.getRuntime().addShutdownHook(removal);
    try {
      long start = System.nanoTime();
      SnbLoader.load(data, folder(), SnbSchema.declarations(), false, progress);
      database = Database.open(folder(), options);
      loadSeconds = (System.nanoTime() - start) / 1e9;
    } catch (RuntimeException | Error e) {
      remove();
      throw e;
    }
    target = Target.inProcess(database);
  }

  /** Loads {@code data} and opens the result with {@code options}. */
  public static ScratchDatabase load(DataSet data, Options options, Progress progress) {
    return new ScratchDatabase(data, options, progress);
  }

  /** The open database. */
  public Database database() {
    return database;
  }

  /** The database's Interactive operations. */
  public Target target() {
    return target;
  }

  /** Where the database's files are. */
  public Path folder() {
    return parent.resolve("db");
  }

  /** How long loading and opening took, indexes included. */
  public double loadSeconds() {
    return loadSeconds;
  }

  @Override
  public void close() {
    try {
      database.close();
    } finally {
      remove();
    }
  }

  private void remove() {
    FileUtils.deleteQuietly(parent.toFile());
    try {
      Runtime.getRuntime().removeShutdownHook(removal);
    } catch (IllegalStateException exiting) {
      // The hook is already running, and does the same.
    }
  }

  /** Many systems keep /tmp in memory, where a sync costs nothing and makes nothing durable. */
  private static Path createFolderOnDisk() {
    Path place = Path.of(System.getProperty("java.io.tmpdir"));
    try {
      if (MEMORY_FILE_SYSTEMS.contains(Files.getFileStore(place).type())) {
        place = Path.of("/var/tmp");
      }
      return Files.createTempDirectory(place, "kith-scratch-");
    } catch (IOException e) {
      throw new StorageException(
          place + ": cannot create a folder here. Set -Djava.io.tmpdir to a folder on a disk.", e);
    }
  }
}
