package org.kithdb.internal.loader.importer;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.kithdb.internal.loader.schema.EdgeInput;
import org.kithdb.internal.loader.schema.FileOptions;
import org.kithdb.internal.loader.schema.NodeInput;
import org.kithdb.internal.loader.schema.Provenance;

/**
 * Files that share a header, and what was said about them. Null leaves a choice to the files.
 *
 * @param name the nodes' table or the edges' type
 * @param labels the labels that each node gets, if an argument gives any
 * @param provenance who chose the files
 * @param start for nodes, the key's column; for edges, the source
 * @param end for edges, the target
 * @param columns the column of each property that has a column of another name
 * @param isLink whether its files are those of nodes, of which it reads a key and a foreign key
 */
public record Input(
    boolean holdsEdges,
    @Nullable String name,
    List<String> labels,
    Provenance provenance,
    Anchor start,
    Anchor end,
    List<Path> files,
    FileOptions options,
    Map<String, String> columns,
    boolean isLink) {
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
    List<String> labels =
        label == null
            ? List.of()
            : Stream.of(label.split(":", -1)).map(String::strip).filter(l -> !l.isEmpty()).toList();
    return new Input(
        false,
        labels.isEmpty() ? label : labels.getFirst(),
        labels,
        Provenance.ARGUMENT,
        Anchor.NONE,
        Anchor.NONE,
        files,
        FileOptions.NONE,
        Map.of(),
        false);
  }

  public static Input edges(
      @Nullable String type, @Nullable String source, @Nullable String target, List<Path> files) {
    var start = new Anchor(source, null);
    return new Input(
        true,
        type,
        List.of(),
        Provenance.ARGUMENT,
        start,
        new Anchor(target, null),
        files,
        FileOptions.NONE,
        Map.of(),
        false);
  }

  /** Whether a schema file lists it. */
  boolean isListed() {
    return provenance != Provenance.ARGUMENT;
  }

  Input inTable(String label) {
    return new Input(
        holdsEdges, label, labels, provenance, start, end, files, options, columns, isLink);
  }

  /** The edges that a foreign key in these files of nodes stands for. */
  Input link(String type, Anchor source, Anchor target) {
    return new Input(
        true, type, List.of(), Provenance.ARGUMENT, source, target, files, options, Map.of(), true);
  }

  static Input of(NodeInput in, Provenance provenance) {
    var key = new Anchor(null, in.keyColumn());
    return new Input(
        false,
        in.label(),
        List.of(),
        provenance,
        key,
        Anchor.NONE,
        List.of(in.file()),
        in.options(),
        in.columns(),
        false);
  }

  static Input of(EdgeInput in, Provenance provenance) {
    var start = new Anchor(in.source(), in.sourceColumn());
    var end = new Anchor(in.target(), in.targetColumn());
    return new Input(
        true,
        in.type(),
        List.of(),
        provenance,
        start,
        end,
        List.of(in.file()),
        in.options(),
        in.columns(),
        false);
  }
}
