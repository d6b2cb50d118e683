package org.kithdb.internal.bench.storage;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import org.kithdb.Database;
import org.kithdb.Options;
import org.kithdb.internal.bench.ScratchFolder;

/**
 * Copies a database's files as they are, which for an open one is as a killed process leaves them.
 */
final class FileCopy {
  private FileCopy() {}

  /** Syncs the copies, so that no timed sync has to write them. */
  static void copy(Path from, Path to) {
    try (Stream<Path> files = Files.list(from)) {
      for (Path file : files.toList()) {
        Path copy = Files.copy(file, to.resolve(file.getFileName()));
        try (FileChannel channel = FileChannel.open(copy, StandardOpenOption.WRITE)) {
          channel.force(true);
        }
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Runs {@code work} on a scratch copy of a closed database. */
  static <T> T with(Path original, Options options, BiFunction<Database, Path, T> work) {
    try (var folder = new ScratchFolder()) {
      copy(original, folder.path());
      try (Database database = Database.open(folder.path(), options)) {
        return work.apply(database, folder.path());
      }
    }
  }
}
