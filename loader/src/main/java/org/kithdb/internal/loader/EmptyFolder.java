package org.kithdb.internal.loader;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

/** Tells whether a folder is free to be filled. A new volume is, although it has an entry. */
public final class EmptyFolder {
  private EmptyFolder() {}

  /** Whether a path is a folder with nothing of the user's in it. */
  public static boolean isAt(Path path) throws IOException {
    if (!Files.isDirectory(path)) {
      return false;
    }
    try (Stream<Path> entries = Files.list(path)) {
      return entries.allMatch(EmptyFolder::belongsToFileSystem);
    }
  }

  public static boolean belongsToFileSystem(Path entry) {
    return entry.endsWith("lost+found");
  }
}
