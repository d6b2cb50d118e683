package org.kithdb.internal.loader.transcode;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.hardwood.HardwoodContext;
import dev.hardwood.InputFile;
import dev.hardwood.reader.ColumnReader;
import dev.hardwood.reader.ColumnReaders;
import dev.hardwood.reader.ParquetFileReader;
import dev.hardwood.schema.ColumnProjection;
import dev.hardwood.schema.FileSchema;
import dev.hardwood.schema.SchemaNode.PrimitiveNode;
import java.io.IOException;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;
import org.kithdb.internal.loader.bulk.Line;
import org.kithdb.internal.loader.schema.JsonValues;
import org.kithdb.internal.loader.transcode.ParquetRecords.Assembler;
import org.kithdb.loader.Progress;

/** The rows of a Parquet file as JSON Lines, so that a line's number is its row's. */
final class ParquetRows extends RowStream {
  /** One thread spells the rows, and two keep ahead of it with their pages. */
  private static final int DECODING_THREADS = 2;

  private final ParquetTable.Scan scan;
  private final Progress progress;
  private final ParquetFaults faults;
  private final HardwoodContext context = HardwoodContext.create(DECODING_THREADS);
  private final List<Assembler> assemblers = new ArrayList<>();
  private final long fileBytes;
  private @Nullable ParquetFileReader reader;
  private @Nullable ColumnReaders batches;
  private int batchRows;
  private int item;
  private long row;
  private long expandedBytes;
  private long reportedBytes;

  ParquetRows(Path file, ParquetTable.Scan scan, Progress progress) {
    super(file);
    this.scan = scan;
    this.progress = progress;
    faults = new ParquetFaults(file);
    fileBytes = file.toFile().length();
  }

  @Override
  @Nullable Row next() {
    try {
      if (item == batchRows && !nextBatch()) {
        return null;
      }
      startRow();
      String text = spell();
      item++;
      return new Row(++row, text);
    } catch (IOException | RuntimeException | StackOverflowError | OutOfMemoryError e) {
      throw faults.unreadable("at or after row " + (row + 1), e);
    }
  }

  private boolean nextBatch() throws IOException {
    ColumnReaders columns = batches != null ? batches : open();
    long read = row >= scan.rows() ? fileBytes : (long) ((double) row / scan.rows() * fileBytes);
    progress.advance(read - reportedBytes);
    reportedBytes = read;
    if (row == scan.rows()) {
      return false;
    }
    if (!columns.nextBatch() || columns.getRecordCount() > scan.rows() - row) {
      throw new IllegalArgumentException("its columns do not hold %s rows".formatted(scan.rows()));
    }
    item = 0;
    batchRows = columns.getRecordCount();
    return true;
  }

  private ColumnReaders open() throws IOException {
    ParquetFileReader opened = ParquetFileReader.open(InputFile.of(file), context);
    reader = opened;
    FileSchema schema = opened.getFileSchema();
    List<Integer> leaves = scan.leaves().map(PrimitiveNode::columnIndex).sorted().toList();
    ColumnProjection projection =
        leaves.isEmpty() || leaves.size() == schema.getColumnCount()
            ? ColumnProjection.all()
            : ColumnProjection.columns(
                leaves.stream()
                    .map(leaf -> schema.getColumn(leaf).fieldPath().toString())
                    .toArray(String[]::new));
    ColumnReaders columns =
        opened.buildColumnReaders(projection).batchSize(scan.batchRows()).build();
    batches = columns;
    Map<Integer, ColumnReader> byLeaf = new HashMap<>();
    leaves.forEach(leaf -> byLeaf.put(leaf, columns.getColumnReader(byLeaf.size())));
    var records =
        new ParquetRecords(
            scan.types(), leaf -> Objects.requireNonNull(byLeaf.get(leaf)), this::expand);
    scan.columns().forEach(column -> assemblers.add(assembler(column, records)));
    return columns;
  }

  private Assembler assembler(ParquetColumn column, ParquetRecords records) {
    try {
      return switch (column) {
        case ParquetColumn.Stored stored -> records.of(stored.field());
        case ParquetColumn.Implied implied -> _ -> implied.value().apply(row);
      };
    } catch (IllegalArgumentException e) {
      throw faults.error(
          "in column " + Line.quote(column.name()),
          String.valueOf(e.getMessage()),
          "Give that column another type, or leave it out with --ignore",
          e);
    }
  }

  private String spell() throws IOException {
    var text = new StringWriter();
    try (JsonGenerator out = JsonValues.generator(text)) {
      out.writeStartObject();
      for (int i = 0; i < assemblers.size(); i++) {
        String name = scan.columns().get(i).name();
        try {
          Object value = assemblers.get(i).at(item);
          if (value != null) {
            out.writeFieldName(name);
            ParquetJson.writeCell(value, out);
          }
        } catch (IOException | RuntimeException e) {
          throw faults.unreadable("at row %s of column %s".formatted(row + 1, Line.quote(name)), e);
        }
      }
      out.writeEndObject();
    }
    return text.toString();
  }

  /** A dictionary lets a few bytes stand for a long string in every row. */
  private void expand(long bytes) {
    lengthenRow(bytes);
    expandedBytes += bytes;
    if (expandedBytes - ParquetTable.LEAST_LIMIT > scan.mostRowBytes() * (row + 1)) {
      throw ParquetTable.tooExpansive(new Line(file, row + 1));
    }
  }

  @Override
  public void close() throws IOException {
    try (context) {
      IOUtils.close(batches, reader);
    }
  }
}
