package org.kithdb.internal.engine;

import static java.util.Objects.requireNonNull;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.stream.Stream;
import org.kithdb.internal.checkpoint.DatabaseFiles;
import org.kithdb.internal.disk.Disk;
import org.kithdb.internal.disk.FileErrors;

/** The folder in which the search module keeps its files, as far as the engine must know it. */
final class SearchCache {
  private SearchCache() {}

  static Path in(Path database) {
    return database.resolve(DatabaseFiles.SEARCH_CACHE);
  }

  /** Deletes it, with or without the module, since it may hold what the graph has deleted. */
  static void delete(Disk disk) {
    Path cache = Backup.pathOf(disk).map(SearchCache::in).orElse(null);
    if (cache != null && Files.exists(cache, LinkOption.NOFOLLOW_LINKS)) {
      try (Stream<Path> files = Files.walk(cache)) {
        for (Path file : files.toList().reversed()) {
          Files.delete(file);
        }
      } catch (IOException e) {
        throw FileErrors.failed("delete " + cache, e);
      } catch (UncheckedIOException e) {
        throw FileErrors.failed("delete " + cache, requireNonNull(e.getCause()));
      }
    }
  }

  static long bytes(Disk disk) {
    return Backup.pathOf(disk).map(folder -> bytes(in(folder).toFile())).orElse(0L);
  }

  /** {@link File} gives no error for what a merge has deleted meanwhile. */
  private static long bytes(File file) {
    File[] children = file.listFiles();
    return children == null
        ? file.length()
        : Arrays.stream(children).mapToLong(SearchCache::bytes).sum();
  }
}
