package org.kithdb.internal.loader.export;

import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.kithdb.ReadTx;
import org.kithdb.internal.loader.schema.EdgeInput;
import org.kithdb.internal.loader.schema.NodeInput;
import org.kithdb.loader.ExportFormat;
import org.kithdb.loader.Progress;
import org.kithdb.schema.Label;
import org.kithdb.schema.NodeTable;
import org.kithdb.schema.Property;
import org.kithdb.schema.Relation;
import org.kithdb.schema.Table;
import org.kithdb.schema.Type;

/** Writes a snapshot's tables into a folder, a file for each label and each edge type. */
final class GraphFiles {
  private static final int ROWS_PER_REPORT = 4096;

  private interface Cells {
    void write(int row) throws IOException;
  }

  private final ReadTx tx;
  private final Path folder;
  private final ExportFormat format;
  private final Progress progress;
  private final FileNames names = new FileNames();

  GraphFiles(ReadTx tx, Path folder, ExportFormat format, Progress progress) {
    this.tx = tx;
    this.folder = folder;
    this.format = format;
    this.progress = progress;
  }

  NodeInput writeNodes(NodeTable table) throws IOException {
    boolean keyless = table.key().isEmpty();
    List<Label> labels = table.labels();
    var columns = new PropertyColumns(List.of(table));
    List<String> header = new ArrayList<>(columns.names());
    if (keyless) {
      header.addFirst(":ID");
    }
    if (!labels.isEmpty()) {
      header.add(":LABEL");
    }
    Path file = file(table.name());
    List<@Nullable Property> properties = columns.of(table);
    try (RowWriter out = open(file, header, columns)) {
      writeRows(
          table,
          out,
          node -> {
            if (keyless) {
              out.cell(Type.INT, node);
            }
            writeProperties(properties, node, out);
            if (!labels.isEmpty()) {
              out.labels(
                  labels.stream().filter(l -> tx.hasLabel(l, node)).map(Label::name).toList());
            }
          });
      return new NodeInput(table.name(), file, out.options(), null, columns.renamed());
    }
  }

  /** Writes all the relations of one type. */
  EdgeInput writeEdges(List<Relation> relations) throws IOException {
    Relation first = relations.getFirst();
    boolean mixed = relations.size() > 1;
    var columns = new PropertyColumns(relations);
    List<String> header = new ArrayList<>(List.of(":START_ID", ":END_ID"));
    if (mixed) {
      header.addAll(List.of(":START_LABEL", ":END_LABEL"));
    }
    header.addAll(columns.names());
    Path file = file(first.type());
    try (RowWriter out = open(file, header, columns)) {
      for (Relation relation : relations) {
        List<@Nullable Property> properties = columns.of(relation);
        writeRows(
            relation,
            out,
            edge -> {
              writeId(relation.source(), tx.source(relation, edge), out);
              writeId(relation.target(), tx.target(relation, edge), out);
              if (mixed) {
                out.cell(Type.STRING, relation.source().name());
                out.cell(Type.STRING, relation.target().name());
              }
              writeProperties(properties, edge, out);
            });
      }
      return new EdgeInput(
          mixed ? null : first.source().name(),
          first.type(),
          mixed ? null : first.target().name(),
          file,
          out.options(),
          null,
          null,
          columns.renamed());
    }
  }

  private void writeRows(Table table, RowWriter out, Cells cells) throws IOException {
    int limit = tx.rowLimit(table);
    long written = 0;
    for (int row = 0; row < limit; row++) {
      if (tx.exists(table, row)) {
        out.startRow();
        cells.write(row);
        out.endRow();
        if (++written % ROWS_PER_REPORT == 0) {
          progress.advance(ROWS_PER_REPORT);
        }
      }
    }
    progress.advance(written % ROWS_PER_REPORT);
  }

  private void writeId(NodeTable table, int node, RowWriter out) throws IOException {
    Property key = table.key().orElse(null);
    if (key == null) {
      out.cell(Type.INT, node);
    } else {
      out.cell(key.type(), tx.get(key, node));
    }
  }

  private void writeProperties(List<@Nullable Property> properties, int row, RowWriter out)
      throws IOException {
    for (Property property : properties) {
      if (property == null) {
        out.cell(Type.ANY, null);
      } else {
        out.cell(property.type(), tx.get(property, row));
      }
    }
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
