package org.kithdb.internal.loader.export;

import dev.hardwood.OutputFile;
import dev.hardwood.metadata.CompressionCodec;
import dev.hardwood.schema.FileSchema;
import dev.hardwood.writer.ParquetFileWriter;
import dev.hardwood.writer.StructBuilder;
import dev.hardwood.writer.WriterConfig;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.kithdb.internal.loader.schema.JsonValues;
import org.kithdb.schema.Type;

/** Rows as Parquet. They must be given twice, since a file declares its types before its values. */
final class ParquetRowWriter implements RowWriter {
  /** A row group is held on the heap until it is full. */
  private static final WriterConfig CONFIG =
      WriterConfig.builder()
          .codec(CompressionCodec.ZSTD)
          .rowGroupBufferTargetBytes(16 << 20)
          .build();

  private final List<ParquetField> fields;
  private final Type[] types;
  private final @Nullable Object[] values;
  private List<ParquetField.Setter> setters = List.of();
  private @Nullable ParquetFileWriter file;
  private int column;

  /** Only looks at the rows that it is given until {@link #create} is called. */
  ParquetRowWriter(List<ParquetField> fields) {
    this.fields = fields;
    types = new Type[fields.size()];
    values = new Object[fields.size()];
  }

  void create(Path path) throws IOException {
    FileSchema.Builder schema = FileSchema.builder("schema");
    setters = fields.stream().map(field -> field.declare(schema)).toList();
    file = ParquetFileWriter.create(OutputFile.of(path), schema.build(), CONFIG);
  }

  @Override
  public void startRow() {
    column = 0;
  }

  @Override
  public void cell(Type type, @Nullable Object value) {
    if (file == null && value != null) {
      fields.get(column).observe(value);
    }
    types[column] = type;
    values[column++] = value;
  }

  @Override
  public void labels(List<String> labels) {
    cell(Type.LIST, labels.isEmpty() ? null : labels);
  }

  @Override
  public void properties(Map<String, Object> properties) {
    cell(Type.STRING, properties.isEmpty() ? null : JsonValues.objectText(properties));
  }

  @Override
  public void endRow() throws IOException {
    if (file != null) {
      file.rowWriter().writeRow(this::fill);
    }
  }

  private void fill(StructBuilder row) {
    for (int i = 0; i < values.length; i++) {
      Object value = values[i];
      if (value == null) {
        row.setNull(i);
      } else {
        setters.get(i).set(row, i, types[i], value);
      }
    }
  }

  @Override
  public void close() throws IOException {
    if (file != null) {
      file.close();
    }
  }
}
