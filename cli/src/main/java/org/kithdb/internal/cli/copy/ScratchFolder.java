package org.kithdb.internal.cli.copy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.commons.io.FileUtils;

/** A temporary folder that only its owner can read, and that Ctrl-C removes too. */
final class ScratchFolder implements AutoCloseable {
  final Path path = Files.createTempDirectory("kith-copy");

  private final Thread atExit = new Thread(this::delete);

  ScratchFolder() throws IOException {
    Runtime.getRuntime().addShutdownHook(atExit);
  }

  private void delete() {
    FileUtils.deleteQuietly(path.toFile());
  }

  @Override
  public void close() {
    delete();
    try {
      Runtime.getRuntime().removeShutdownHook(atExit);
    } catch (IllegalStateException _) {
      // The process is ending, and has run it.
    }
  }
}
