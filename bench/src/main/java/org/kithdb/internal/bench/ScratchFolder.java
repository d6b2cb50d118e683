package org.kithdb.internal.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import org.apache.commons.io.FileUtils;
import org.kithdb.error.StorageException;

/** A temporary folder on a disk, which goes when this is closed or the JVM exits. */
public final class ScratchFolder implements AutoCloseable {
  private static final Set<String> MEMORY_FILE_SYSTEMS = Set.of("tmpfs", "ramfs");

  private final Path path = createFolderOnDisk();
  private final Thread removal;

  /** Creates an empty folder. */
  public ScratchFolder() {
    this(() -> {});
  }

  /** If the JVM exits first, {@code stopWriting} runs before the folder is removed. */
  ScratchFolder(Runnable stopWriting) {
    Runnable cleanUp =
        () -> {
          stopWriting.run();
          FileUtils.deleteQuietly(path.toFile());
        };
    removal = new Thread(cleanUp, "kith-scratch-removal");
    Runtime.getRuntime().addShutdownHook(removal);
  }

  /** Where it is. */
  public Path path() {
    return path;
  }

  @Override
  public void close() {
    FileUtils.deleteQuietly(path.toFile());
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
