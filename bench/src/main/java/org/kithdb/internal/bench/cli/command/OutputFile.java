package org.kithdb.internal.bench.cli.command;

import java.nio.file.Files;
import java.nio.file.Path;
import org.kithdb.error.KithException;

/** A file that a command writes at the end of a long job. */
public final class OutputFile {
  private OutputFile() {}

  /** Refuses a path that cannot be written now, rather than when the work is done. */
  public static void checkWritable(Path file) {
    Path folder = file.toAbsolutePath().getParent();
    if (folder == null || Files.isDirectory(file)) {
      throw new KithException(file + " is a folder. Name a file.");
    }
    if (!Files.isDirectory(folder)) {
      throw new KithException("%s: there is no folder %s. Create it.".formatted(file, folder));
    }
    if (!Files.isWritable(Files.exists(file) ? file : folder)) {
      throw new KithException(file + ": permission denied.");
    }
  }
}
