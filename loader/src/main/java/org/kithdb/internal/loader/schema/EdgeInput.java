package org.kithdb.internal.loader.schema;

import java.nio.file.Path;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A file of edges, as a schema file lists it.
 *
 * @param source the table that they leave, or null if each row names it in {@code :START_LABEL}
 * @param type their type, or null if each row names it in {@code :TYPE}
 * @param target the table that they enter, or null if each row names it in {@code :END_LABEL}
 * @param file where they are
 * @param options how the file is written
 * @param sourceColumn the column with the source's key, or null if the schema file does not say
 * @param targetColumn the column with the target's key, or null if the schema file does not say
 * @param columns the column of each property that has a column of another name, by property
 */
public record EdgeInput(
    @Nullable String source,
    @Nullable String type,
    @Nullable String target,
    Path file,
    FileOptions options,
    @Nullable String sourceColumn,
    @Nullable String targetColumn,
    Map<String, String> columns) {
  /** Copies the map. */
  public EdgeInput {
    columns = Map.copyOf(columns);
  }
}
