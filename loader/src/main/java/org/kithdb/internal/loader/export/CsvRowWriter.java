package org.kithdb.internal.loader.export;

import static java.util.stream.Collectors.joining;

import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.QuoteStrategy;
import java.io.IOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.kithdb.internal.loader.bulk.Formulas;
import org.kithdb.internal.loader.schema.FileOptions;
import org.kithdb.internal.loader.schema.JsonValues;
import org.kithdb.loader.ExportFormat;
import org.kithdb.schema.Type;

/** Rows as CSV under a header. Quotes tell an empty string from null. */
final class CsvRowWriter implements RowWriter {
  private final CsvWriter csv;
  private final ExportFormat format;
  private final List<@Nullable String> cells = new ArrayList<>();
  private final BitSet quoted = new BitSet();
  private boolean hasGuards;

  CsvRowWriter(Writer out, List<String> columns, ExportFormat format) throws IOException {
    this.format = format;
    if (format == ExportFormat.SPREADSHEET) {
      // Without a byte-order mark, Excel takes UTF-8 for the local code page.
      out.write('\uFEFF');
    }
    csv = CsvWriter.builder().quoteStrategy(new QuoteText()).build(out);
    for (String column : columns) {
      cell(Type.STRING, column);
    }
    endRow();
  }

  @Override
  public void startRow() {
    cells.clear();
  }

  @Override
  public void cell(Type type, @Nullable Object value) {
    if (value == null) {
      cells.add(null);
      return;
    }
    boolean json = type == Type.LIST || type == Type.ANY;
    String text = json ? JsonValues.toText(value) : value.toString();
    boolean number = value instanceof Number n && Double.isFinite(n.doubleValue());
    quoted.set(cells.size(), json || type == Type.STRING);
    if (format == ExportFormat.SPREADSHEET && !number) {
      text = Formulas.inert(text);
    } else if (format == ExportFormat.CSV && type == Type.STRING) {
      text = Formulas.guard(text);
      hasGuards |= Formulas.isGuarded(text);
    }
    cells.add(text);
  }

  @Override
  public FileOptions options() {
    return hasGuards ? FileOptions.GUARDED : FileOptions.NONE;
  }

  @Override
  public void labels(List<String> labels) {
    cell(
        Type.STRING,
        labels.isEmpty()
            ? null
            : labels.stream()
                .map(label -> label.replace("\\", "\\\\").replace(";", "\\;"))
                .collect(joining(";")));
  }

  @Override
  public void properties(Map<String, Object> properties) {
    cell(Type.STRING, properties.isEmpty() ? null : JsonValues.objectText(properties));
  }

  @Override
  public void endRow() {
    csv.writeRecord(cells);
  }

  @Override
  public void close() throws IOException {
    csv.close();
  }

  private final class QuoteText implements QuoteStrategy {
    @Override
    public boolean quoteEmpty(int line, int column) {
      return true;
    }

    @Override
    public boolean quoteValue(int line, int column, String value) {
      return quoted.get(column);
    }
  }
}
