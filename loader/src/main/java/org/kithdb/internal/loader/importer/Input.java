package org.kithdb.internal.loader.importer;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.kithdb.internal.loader.schema.EdgeInput;
import org.kithdb.internal.loader.schema.FileOptions;
import org.kithdb.internal.loader.schema.NodeInput;

/**
 * Files that share a header, and what was said about them. Null leaves a choice to the files.
 *
 * @param name the nodes' label or the edges' type
 * @param start for nodes, the key's column; for edges, the source
 * @param end for edges, the target
 * @param columns the column of each property that has a column of another name
 */
public record Input(
    boolean holdsEdges,
    @Nullable String name,
    Anchor start,
    Anchor end,
    List<Path> files,
    FileOptions options,
    Map<String, String> columns) {
  /** A column of ids, and the table that they belong to. */
  public record Anchor(@Nullable String table, @Nullable String column) {
    static final Anchor NONE = new Anchor(null, null);
  }

  public Input {
    if (files.isEmpty()) {
      throw new IllegalArgumentException("Give at least one file.");
    }
  }

  public static Input nodes(@Nullable String label, List<Path> files) {
    return new Input(false, label, Anchor.NONE, Anchor.NONE, files, FileOptions.NONE, Map.of());
  }

  public static Input edges(
      @Nullable String type, @Nullable String source, @Nullable String target, List<Path> files) {
    var start = new Anchor(source, null);
    return new Input(
        true, type, start, new Anchor(target, null), files, FileOptions.NONE, Map.of());
  }

  static Input of(NodeInput in) {
    var key = new Anchor(null, in.keyColumn());
    return new Input(
        false, in.label(), key, Anchor.NONE, List.of(in.file()), in.options(), in.columns());
  }

  static Input of(EdgeInput in) {
    var start = new Anchor(in.source(), in.sourceColumn());
    var end = new Anchor(in.target(), in.targetColumn());
    return new Input(true, in.type(), start, end, List.of(in.file()), in.options(), in.columns());
  }
}
