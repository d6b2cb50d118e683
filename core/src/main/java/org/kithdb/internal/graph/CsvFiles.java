package org.kithdb.internal.graph;

import java.nio.file.Path;
import java.util.List;
import java.util.ServiceLoader;
import org.jspecify.annotations.Nullable;

/** How Cypher finds the importer's reader, through {@link ServiceLoader}. */
public interface CsvFiles {
  /** One reading of a file. */
  interface Cursor extends AutoCloseable {
    /** The next row, in which an empty cell with no quotes is null; or null at the end. */
    @Nullable List<@Nullable String> next();

    /** The line on which that row starts. */
    long line();

    @Override
    void close();
  }

  /** Opens a file of UTF-8, which may be compressed. A message about it starts with its path. */
  Cursor open(Path file, char separator);
}
