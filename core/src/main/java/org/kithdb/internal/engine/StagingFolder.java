package org.kithdb.internal.engine;

import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import org.kithdb.internal.checkpoint.Replacement;
import org.kithdb.internal.disk.LocalDisk;

/** Where a locked database's replacement is built. It is absent at first, and once closed. */
final class StagingFolder implements Closeable {
  final Path path;

  StagingFolder(Path database) throws IOException {
    path = database.resolve(Replacement.STAGING);
    // A killed replacement leaves it behind.
    close();
  }

  @Override
  public void close() throws IOException {
    if (Files.isDirectory(path, LinkOption.NOFOLLOW_LINKS)) {
      var disk = new LocalDisk(path);
      for (String name : disk.list()) {
        disk.delete(name);
      }
    }
    Files.deleteIfExists(path);
  }
}
