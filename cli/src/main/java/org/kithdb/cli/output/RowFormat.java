package org.kithdb.cli.output;

import com.fasterxml.jackson.core.StreamWriteFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.SerializationFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.datatype.jsr310.JavaTimeModule;
import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.LineDelimiter;
import java.io.IOException;
import java.io.PrintWriter;
import java.lang.reflect.RecordComponent;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import org.kithdb.loader.export.Formulas;

/** The ways to print a procedure's rows. In a cell, a list or a record is written as JSON. */
public enum RowFormat {
  /** Aligned, for people. */
  TABLE,
  /** An array of objects. */
  JSON,
  /** RFC 4180 quoting under a header, with every value as it is stored. */
  CSV,
  /** CSV with an apostrophe before any text that a spreadsheet would run as a formula. */
  SPREADSHEET;

  private static final ObjectMapper MAPPER =
      JsonMapper.builder()
          .addModule(new JavaTimeModule())
          .disable(SerializationFeature.WRITE_DATES_AS_TIMESTAMPS)
          .disable(SerializationFeature.FAIL_ON_EMPTY_BEANS)
          .disable(StreamWriteFeature.AUTO_CLOSE_TARGET)
          .build();

  /** Prints rows whose columns are the components of {@code type}. */
  public <R extends Record> void print(Class<R> type, List<R> rows, PrintWriter out)
      throws IOException {
    List<RecordComponent> columns = Arrays.asList(type.getRecordComponents());
    if (this == JSON) {
      MAPPER.writerWithDefaultPrettyPrinter().writeValue(out, rows);
      out.println();
    } else if (columns.isEmpty()) {
      out.print(this == TABLE ? "Done." + System.lineSeparator() : "");
    } else if (this == TABLE) {
      out.print(table(columns, rows));
    } else {
      csv(columns, rows, this == CSV ? RowFormat::text : RowFormat::inertText, out);
    }
    out.flush();
  }

  private static TextTable table(List<RecordComponent> columns, List<? extends Record> rows) {
    var table = new TextTable();
    for (RecordComponent column : columns) {
      if (column.getType().isPrimitive()) {
        table.right(column.getName());
      } else {
        table.left(column.getName());
      }
    }
    rows.forEach(row -> table.add(cells(columns, row, RowFormat::text)));
    return table;
  }

  private static void csv(
      List<RecordComponent> columns,
      List<? extends Record> rows,
      Function<JsonNode, String> spelling,
      PrintWriter out)
      throws IOException {
    CsvWriter csv = CsvWriter.builder().lineDelimiter(LineDelimiter.PLATFORM).build(out);
    csv.writeRecord(columns.stream().map(RecordComponent::getName).toList());
    rows.forEach(row -> csv.writeRecord(cells(columns, row, spelling)));
    csv.flush();
  }

  private static String[] cells(
      List<RecordComponent> columns, Record row, Function<JsonNode, String> spelling) {
    JsonNode values = MAPPER.valueToTree(row);
    return columns.stream()
        .map(column -> spelling.apply(values.required(column.getName())))
        .toArray(String[]::new);
  }

  private static String text(JsonNode value) {
    return value.isContainerNode() ? value.toString() : value.asText("");
  }

  private static String inertText(JsonNode value) {
    String text = text(value);
    return value.isTextual() ? Formulas.inert(text) : text;
  }
}
