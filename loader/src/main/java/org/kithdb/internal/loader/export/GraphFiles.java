package org.kithdb.internal.loader.export;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.agrona.collections.IntArrayList;
import org.jspecify.annotations.Nullable;
import org.kithdb.internal.catalog.Ids;
import org.kithdb.internal.catalog.SchemaView;
import org.kithdb.internal.catalog.SharedEdges;
import org.kithdb.internal.catalog.StoredNodes;
import org.kithdb.internal.catalog.StoredProperty;
import org.kithdb.internal.catalog.StoredRelation;
import org.kithdb.internal.catalog.StoredTable;
import org.kithdb.internal.graph.GraphReader;
import org.kithdb.internal.loader.schema.EdgeInput;
import org.kithdb.internal.loader.schema.NodeInput;
import org.kithdb.loader.ExportFormat;
import org.kithdb.loader.Progress;
import org.kithdb.schema.NodeTable;
import org.kithdb.schema.Type;

/** Writes a snapshot into a folder: a file for each node table, and for each of the edge types. */
final class GraphFiles {
  private static final int ROWS_PER_REPORT = 4096;

  /** With more types than these among the shared edges, the rare ones share a file too. */
  private static final int MOST_TYPES_APART = 256;

  private final GraphReader tx;
  private final Path folder;
  private final ExportFormat format;
  private final Progress progress;
  private final FileNames names = new FileNames();
  private final NodeHomes homes;
  private long written;

  GraphFiles(GraphReader tx, Path folder, ExportFormat format, Progress progress) {
    this.tx = tx;
    this.folder = folder;
    this.format = format;
    this.progress = progress;
    homes = new NodeHomes(tx);
  }

  List<NodeInput> writeNodes() throws IOException {
    List<NodeInput> inputs = new ArrayList<>();
    for (NodeTable table : tx.schema().tables()) {
      inputs.add(writeNodes(table.name(), (StoredNodes) table));
    }
    if (!homes.strays().isEmpty() && tx.schema().findTable(NodeTable.UNLABELLED).isEmpty()) {
      inputs.add(writeNodes(NodeTable.UNLABELLED, null));
    }
    return inputs;
  }

  private NodeInput writeNodes(String label, @Nullable StoredNodes table) throws IOException {
    Map<StoredNodes, BitSet> strays =
        label.equals(NodeTable.UNLABELLED) ? homes.strays() : Map.of();
    boolean keyless = table == null || table.key().isEmpty();
    boolean hasLabels = !strays.isEmpty() || (table != null && table.hasMarks());
    var columns = new PropertyColumns();
    if (table != null) {
      columns.add(tx, table);
    }
    if (!strays.isEmpty()) {
      columns.addOthers();
    }
    List<String> header = columns.names();
    if (keyless) {
      header.addFirst(":ID");
    }
    if (hasLabels) {
      header.add(":LABEL");
    }
    Path file = file(label.equals(NodeTable.UNLABELLED) ? "unlabelled" : label);
    try (RowWriter out = open(file, header, columns)) {
      for (StoredNodes from :
          Stream.concat(Stream.ofNullable(table), strays.keySet().stream()).toList()) {
        boolean isHome = from.equals(table);
        List<@Nullable StoredProperty> properties = columns.of(tx, from);
        if (!isHome) {
          Collections.fill(properties, null);
        }
        for (int row = 0, limit = tx.rowLimit(from); row < limit; row++) {
          if (tx.exists(from, row) && homes.isStray(from, row) != isHome) {
            long node = Ids.of(from.id, row);
            out.startRow();
            if (keyless) {
              homes.writeId(node, out);
            }
            columns.write(tx, from, row, properties, out);
            if (hasLabels) {
              out.labels(extraLabels(node, label));
            }
            endRow(out);
          }
        }
      }
      return new NodeInput(label, file, out.options(), null, columns.renamed());
    }
  }

  /** A node's labels but its file's. The empty one comes first if it lacks that. */
  private List<String> extraLabels(long node, String own) {
    List<String> labels = new ArrayList<>(tx.labels(node));
    if (!labels.remove(own) && !own.equals(NodeTable.UNLABELLED)) {
      labels.addFirst(NodeTable.UNLABELLED);
    }
    return labels;
  }

  List<EdgeInput> writeEdges() throws IOException {
    SchemaView schema = tx.schema();
    Map<String, IntArrayList> sharedRows = new LinkedHashMap<>();
    schema
        .ownRelations()
        .forEach(relation -> sharedRows.putIfAbsent(relation.type(), new IntArrayList()));
    var rare = new IntArrayList();
    SharedEdges shared = schema.sharedEdges();
    boolean areFew = schema.sharedTypes().size() <= MOST_TYPES_APART;
    for (int row = 0; shared != null && row < tx.rowLimit(shared); row++) {
      if (tx.exists(shared, row)) {
        String type = tx.type(tx.idOf(shared, row));
        (areFew
                ? sharedRows.computeIfAbsent(type, _ -> new IntArrayList())
                : sharedRows.getOrDefault(type, rare))
            .addInt(row);
      }
    }
    List<EdgeInput> inputs = new ArrayList<>();
    for (Map.Entry<String, IntArrayList> type : sharedRows.entrySet()) {
      inputs.add(writeEdges(type.getKey(), schema.ownRelations(type.getKey()), type.getValue()));
    }
    if (!rare.isEmpty()) {
      inputs.add(writeEdges(null, List.of(), rare));
    }
    return inputs;
  }

  /** Writes some relations and some shared edges, of one type or, for null, of any. */
  private EdgeInput writeEdges(
      @Nullable String type, List<StoredRelation> relations, IntArrayList sharedRows)
      throws IOException {
    StoredRelation only =
        relations.size() == 1 && sharedRows.isEmpty() && homes.strays().isEmpty()
            ? relations.getFirst()
            : null;
    var columns = new PropertyColumns();
    List<StoredTable> tables = new ArrayList<>(relations);
    relations.forEach(relation -> columns.add(tx, relation));
    if (!sharedRows.isEmpty()) {
      SharedEdges shared = requireNonNull(tx.schema().sharedEdges());
      tables.add(shared);
      columns.add(tx, sharedRows.intStream().mapToLong(row -> tx.idOf(shared, row)));
    }
    List<String> header = new ArrayList<>(List.of(":START_ID", ":END_ID"));
    if (only == null) {
      header.addAll(List.of(":START_LABEL", ":END_LABEL"));
    }
    if (type == null) {
      header.add(":TYPE");
    }
    header.addAll(columns.names());
    Path file = file(type == null ? "other edges" : type);
    try (RowWriter out = open(file, header, columns)) {
      for (StoredTable table : tables) {
        List<@Nullable StoredProperty> properties = columns.of(tx, table);
        boolean isShared = table instanceof SharedEdges;
        for (int i = 0, limit = isShared ? sharedRows.size() : tx.rowLimit(table); i < limit; i++) {
          int row = isShared ? sharedRows.getInt(i) : i;
          if (tx.exists(table, row)) {
            out.startRow();
            writeEnds(tx.idOf(table, row), only == null, type == null, out);
            columns.write(tx, table, row, properties, out);
            endRow(out);
          }
        }
      }
      return new EdgeInput(
          only == null ? null : only.source().name(),
          type,
          only == null ? null : only.target().name(),
          file,
          out.options(),
          null,
          null,
          columns.renamed());
    }
  }

  private void writeEnds(long edge, boolean withLabels, boolean withType, RowWriter out)
      throws IOException {
    long source = tx.source(edge);
    long target = tx.target(edge);
    homes.writeId(source, out);
    homes.writeId(target, out);
    if (withLabels) {
      out.cell(Type.STRING, homes.label(source));
      out.cell(Type.STRING, homes.label(target));
    }
    if (withType) {
      out.cell(Type.STRING, tx.type(edge));
    }
  }

  private void endRow(RowWriter out) throws IOException {
    out.endRow();
    if (++written % ROWS_PER_REPORT == 0) {
      progress.advance(ROWS_PER_REPORT);
    }
  }

  /** Reports the last rows. */
  void finish() {
    progress.advance(written % ROWS_PER_REPORT);
  }

  private Path file(String name) {
    return folder.resolve(names.next(name) + (format == ExportFormat.JSONL ? ".jsonl" : ".csv"));
  }

  private RowWriter open(Path file, List<String> header, PropertyColumns columns)
      throws IOException {
    Writer out = Files.newBufferedWriter(file, StandardOpenOption.CREATE_NEW);
    return format == ExportFormat.JSONL
        ? new JsonRowWriter(out, header, Set.copyOf(columns.renamed().values()))
        : new CsvRowWriter(out, header, format);
  }
}
