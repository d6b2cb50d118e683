package org.kithdb.internal.cli.output;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.StreamWriteFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.JsonSerializer;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.SerializationFeature;
import com.fasterxml.jackson.databind.SerializerProvider;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.module.SimpleModule;
import com.fasterxml.jackson.databind.ser.std.ToStringSerializer;
import com.fasterxml.jackson.datatype.jsr310.JavaTimeModule;
import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.LineDelimiter;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.kithdb.internal.binding.Rows;
import org.kithdb.internal.loader.bulk.Formulas;
import org.kithdb.internal.value.Points;
import org.kithdb.query.CalendarDuration;
import org.kithdb.query.Point;

/** The ways to print a procedure's rows. In a cell, a list or a record is written as JSON. */
public enum RowFormat {
  /** Aligned, for people. */
  TABLE,
  /** An array of objects. */
  JSON,
  /**
   * RFC 4180 quoting under a header, with an apostrophe before text that would run as a formula.
   */
  CSV,
  /** CSV with an apostrophe even before text that is a signed number or a phone number. */
  SPREADSHEET,
  /** CSV with every value as it is stored. */
  RAW;

  private static final ObjectMapper MAPPER =
      JsonMapper.builder()
          .addModule(new JavaTimeModule())
          .addModule(
              new SimpleModule()
                  .addSerializer(CalendarDuration.class, ToStringSerializer.instance)
                  .addSerializer(Point.class, new PointSerializer()))
          .enable(SerializationFeature.WRITE_DATES_WITH_ZONE_ID)
          .disable(SerializationFeature.WRITE_DURATIONS_AS_TIMESTAMPS)
          .disable(SerializationFeature.WRITE_DATES_AS_TIMESTAMPS)
          .disable(SerializationFeature.FAIL_ON_EMPTY_BEANS)
          .disable(StreamWriteFeature.AUTO_CLOSE_TARGET)
          .build();

  /** Prints rows. */
  public void print(Rows rows, PrintWriter out) throws IOException {
    if (this == JSON) {
      MAPPER.writerWithDefaultPrettyPrinter().writeValue(out, rows.maps());
      out.println();
    } else if (rows.columns().isEmpty()) {
      out.print(this == TABLE ? "Done." + System.lineSeparator() : "");
    } else if (this == TABLE) {
      out.print(table(rows));
    } else {
      csv(rows, this::csvText, out);
    }
    out.flush();
  }

  private static TextTable table(Rows rows) {
    var table = new TextTable();
    for (int i = 0; i < rows.columns().size(); i++) {
      Object first = rows.rows().isEmpty() ? null : rows.rows().getFirst().get(i);
      if (first instanceof Number || first instanceof Boolean) {
        table.right(rows.columns().get(i));
      } else {
        table.left(rows.columns().get(i));
      }
    }
    for (List<@Nullable Object> row : rows.rows()) {
      table.add(cells(row, RowFormat::text));
    }
    return table;
  }

  private static void csv(Rows rows, Function<JsonNode, String> spelling, PrintWriter out)
      throws IOException {
    CsvWriter csv = CsvWriter.builder().lineDelimiter(LineDelimiter.PLATFORM).build(out);
    csv.writeRecord(
        rows.columns().stream().map(name -> spelling.apply(MAPPER.valueToTree(name))).toList());
    for (List<@Nullable Object> row : rows.rows()) {
      csv.writeRecord(cells(row, spelling));
    }
    csv.flush();
  }

  private static String[] cells(List<@Nullable Object> row, Function<JsonNode, String> spelling) {
    JsonNode values = MAPPER.valueToTree(row);
    return values.valueStream().map(spelling).toArray(String[]::new);
  }

  private static String text(JsonNode value) {
    return value.isContainerNode() ? value.toString() : value.asText("");
  }

  private String csvText(JsonNode value) {
    String text = text(value);
    if (this == RAW || !(value.isTextual() || value.isBinary())) {
      return text;
    }
    return this == CSV ? Formulas.guard(text) : Formulas.inert(text);
  }

  private static final class PointSerializer extends JsonSerializer<Point> {
    @Override
    public void serialize(Point point, JsonGenerator out, SerializerProvider provider)
        throws IOException {
      provider.defaultSerializeValue(Points.fields(point), out);
    }
  }
}
