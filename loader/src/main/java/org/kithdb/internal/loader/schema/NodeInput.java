package org.kithdb.internal.loader.schema;

import java.nio.file.Path;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A file of nodes, as a schema file lists it.
 *
 * @param label their table
 * @param file where they are
 * @param options how the file is written
 * @param keyColumn the column that identifies a node, or null if the schema file does not say
 * @param columns the column of each property that has a column of another name, by property
 */
public record NodeInput(
    String label,
    Path file,
    FileOptions options,
    @Nullable String keyColumn,
    Map<String, String> columns) {
  /** Copies the map. */
  public NodeInput {
    columns = Map.copyOf(columns);
  }
}
