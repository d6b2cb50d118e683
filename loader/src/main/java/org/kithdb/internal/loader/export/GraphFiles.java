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
import org.kithdb.internal.loader.schema.FileOptions;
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

  /** The rows of one file. */
  private interface Rows {
    void writeTo(RowWriter out) throws IOException;
  }

  private final GraphReader tx;
  private final Path folder;
  private final ExportFormat format;
  private final boolean isParquet;
  private final Progress progress;
  private final FileNames names = new FileNames();
  private final NodeHomes homes;
  private long written;

  GraphFiles(GraphReader tx, Path folder, ExportFormat format, Progress progress) {
    this.tx = tx;
    this.folder = folder;
    this.format = format;
    isParquet = format == ExportFormat.PARQUET;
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
    Map<String, Type> header = new LinkedHashMap<>();
    if (isParquet) {
      header.put("id", Type.LONG);
      header.put("label", Type.STRING);
    } else if (keyless) {
      header.put(":ID", Type.LONG);
    }
    columns.addTo(header, isParquet);
    if (hasLabels) {
      header.put(":LABEL", Type.LIST);
    }
    Path file = file("vertices", label.equals(NodeTable.UNLABELLED) ? "unlabelled" : label);
    Rows rows =
        out -> {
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
                if (isParquet) {
                  out.cell(Type.LONG, tx.publicId(node));
                  out.cell(Type.STRING, tx.labels(node).contains(label) ? label : null);
                } else if (keyless) {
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
        };
    return new NodeInput(label, file, write(file, header, columns, rows), null, columns.renamed());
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
    Map<String, Type> header = endsHeader(only == null, type == null);
    columns.addTo(header, isParquet);
    Path file = file("edges", type == null ? "other edges" : type);
    Rows rows =
        out -> {
          for (StoredTable table : tables) {
            List<@Nullable StoredProperty> properties = columns.of(tx, table);
            boolean isShared = table instanceof SharedEdges;
            for (int i = 0, limit = isShared ? sharedRows.size() : tx.rowLimit(table);
                i < limit;
                i++) {
              int row = isShared ? sharedRows.getInt(i) : i;
              if (tx.exists(table, row)) {
                out.startRow();
                writeEnds(tx.idOf(table, row), only == null, type == null, out);
                columns.write(tx, table, row, properties, out);
                endRow(out);
              }
            }
          }
        };
    return new EdgeInput(
        only == null ? null : only.source().name(),
        type,
        only == null ? null : only.target().name(),
        file,
        write(file, header, columns, rows),
        null,
        null,
        columns.renamed());
  }

  private Map<String, Type> endsHeader(boolean withLabels, boolean withType) {
    Map<String, Type> header = new LinkedHashMap<>();
    if (isParquet) {
      header.put("src", Type.LONG);
      header.put("dst", Type.LONG);
      header.put("relationship", Type.STRING);
    } else {
      header.put(":START_ID", Type.ANY);
      header.put(":END_ID", Type.ANY);
    }
    if (withLabels) {
      header.put(":START_LABEL", Type.STRING);
      header.put(":END_LABEL", Type.STRING);
    }
    if (withType) {
      header.put(":TYPE", Type.STRING);
    }
    return header;
  }

  private void writeEnds(long edge, boolean withLabels, boolean withType, RowWriter out)
      throws IOException {
    long source = tx.source(edge);
    long target = tx.target(edge);
    if (isParquet) {
      out.cell(Type.LONG, tx.publicId(source));
      out.cell(Type.LONG, tx.publicId(target));
      out.cell(Type.STRING, tx.type(edge));
    } else {
      homes.writeId(source, out);
      homes.writeId(target, out);
    }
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

  /** Spark reads a folder as one table, so Parquet has one for nodes and one for edges. */
  private Path file(String parquetFolder, String name) throws IOException {
    if (isParquet) {
      // Spark passes over a file whose name starts with an underscore.
      String visible = names.next(names.isSafe(name.codePointAt(0)) ? name : "x" + name);
      return Files.createDirectories(folder.resolve(parquetFolder)).resolve(visible + ".parquet");
    }
    return folder.resolve(names.next(name) + (format == ExportFormat.JSONL ? ".jsonl" : ".csv"));
  }

  /** Returns what an import must be told about the file. */
  private FileOptions write(Path file, Map<String, Type> header, PropertyColumns columns, Rows rows)
      throws IOException {
    try (RowWriter out =
        isParquet
            ? openParquet(file, header, rows)
            : open(file, List.copyOf(header.keySet()), columns)) {
      rows.writeTo(out);
      return out.options();
    }
  }

  private static RowWriter openParquet(Path file, Map<String, Type> header, Rows rows)
      throws IOException {
    var out =
        new ParquetRowWriter(
            header.entrySet().stream()
                .map(it -> new ParquetField(it.getKey(), it.getValue()))
                .toList());
    rows.writeTo(out);
    out.create(file);
    return out;
  }

  private RowWriter open(Path file, List<String> header, PropertyColumns columns)
      throws IOException {
    Writer out = Files.newBufferedWriter(file, StandardOpenOption.CREATE_NEW);
    return format == ExportFormat.JSONL
        ? new JsonRowWriter(out, header, Set.copyOf(columns.renamed().values()))
        : new CsvRowWriter(out, header, format);
  }
}
