package org.kithdb.internal.cli.output;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.StreamWriteFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.JsonSerializer;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.SequenceWriter;
import com.fasterxml.jackson.databind.SerializationFeature;
import com.fasterxml.jackson.databind.SerializerProvider;
import com.fasterxml.jackson.databind.cfg.JsonNodeFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.module.SimpleModule;
import com.fasterxml.jackson.databind.ser.std.ToStringSerializer;
import com.fasterxml.jackson.datatype.jsr310.JavaTimeModule;
import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.LineDelimiter;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.kithdb.internal.binding.Rows;
import org.kithdb.internal.loader.bulk.Formulas;
import org.kithdb.internal.value.Points;
import org.kithdb.query.CalendarDuration;
import org.kithdb.query.Point;

/**
 * Prints rows as they come, many at a time. A small result is printed only when it is finished, so
 * one that fails prints nothing.
 */
public final class RowPrinter {
  private static final int BATCH_CHARACTERS = 256 << 10;

  /** A table's columns are sized from this many rows, and widen if later ones need it. */
  private static final int TABLE_ROWS = 1000;

  /** How long rows that come slowly are held back, in the formats that need no aligning. */
  private static final long LINGER_NANOS = TimeUnit.MILLISECONDS.toNanos(500);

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
          .disable(JsonNodeFeature.STRIP_TRAILING_BIGDECIMAL_ZEROES)
          .disable(StreamWriteFeature.AUTO_CLOSE_TARGET)
          .build();

  /** One format's text. */
  private interface Layout {
    void add(List<@Nullable Object> row) throws IOException;

    /** Whether enough is waiting to be printed. */
    boolean isDue();

    /** The text of what was added since the last time, with the end if this is the last. */
    String take(boolean last) throws IOException;
  }

  private final RowFormat format;
  private final List<String> columns;
  private final PrintWriter out;
  private final Layout layout;
  private boolean begun;

  /** Prints nothing yet. */
  public RowPrinter(RowFormat format, List<String> columns, PrintWriter out) throws IOException {
    this.format = format;
    this.columns = columns;
    this.out = out;
    layout =
        switch (format) {
          case TABLE -> new Table();
          case JSON -> new Json();
          case CSV, SPREADSHEET, RAW -> new Csv();
        };
  }

  /** Takes a row. Returns false if the output is broken, as by a pipe that was closed. */
  public boolean print(List<@Nullable Object> row) throws IOException {
    layout.add(row);
    if (!layout.isDue()) {
      return true;
    }
    begun = true;
    out.print(layout.take(false));
    return !out.checkError();
  }

  /** Prints these last rows, and all that was held back. */
  public void finish(List<List<@Nullable Object>> rows) throws IOException {
    for (List<@Nullable Object> row : rows) {
      layout.add(row);
    }
    out.print(layout.take(true));
    out.flush();
  }

  /** Gives up, and leaves a JSON array unclosed. Returns whether some rows were printed. */
  public boolean breakOff() {
    if (begun && format == RowFormat.JSON) {
      out.println();
    }
    return begun;
  }

  private static String[] cells(List<@Nullable Object> row, Function<JsonNode, String> spelling) {
    JsonNode values = MAPPER.valueToTree(row);
    return values.valueStream().map(spelling).toArray(String[]::new);
  }

  private static String text(JsonNode value) {
    return value.isContainerNode() ? value.toString() : value.asText("");
  }

  private final class Table implements Layout {
    private @Nullable TextTable table;
    private int rows;
    private long characters;

    @Override
    public void add(List<@Nullable Object> row) {
      String[] cells = cells(row, RowPrinter::text);
      table(row).add(cells);
      rows++;
      characters += Arrays.stream(cells).mapToInt(String::length).sum();
    }

    @Override
    public boolean isDue() {
      return rows > TABLE_ROWS || characters >= BATCH_CHARACTERS;
    }

    @Override
    public String take(boolean last) {
      rows = 0;
      characters = 0;
      return table(List.of()).take();
    }

    /** The first row decides which columns align to the right. */
    private TextTable table(List<@Nullable Object> first) {
      if (table == null) {
        table = new TextTable();
        for (int i = 0; i < columns.size(); i++) {
          Object value = first.isEmpty() ? null : first.get(i);
          if (value instanceof Number || value instanceof Boolean) {
            table.right(columns.get(i));
          } else {
            table.left(columns.get(i));
          }
        }
      }
      return table;
    }
  }

  /** A format in which a row's text depends on no other row. */
  private abstract static class Unaligned implements Layout {
    final StringWriter text = new StringWriter();
    private long takenAt = System.nanoTime();

    @Override
    public boolean isDue() {
      return text.getBuffer().length() >= BATCH_CHARACTERS
          || System.nanoTime() - takenAt > LINGER_NANOS;
    }

    @Override
    public String take(boolean last) throws IOException {
      String taken = text.toString();
      text.getBuffer().setLength(0);
      takenAt = System.nanoTime();
      return taken;
    }
  }

  private final class Json extends Unaligned {
    private final SequenceWriter array;

    Json() throws IOException {
      array = MAPPER.writerWithDefaultPrettyPrinter().writeValuesAsArray(text);
    }

    @Override
    public void add(List<@Nullable Object> row) throws IOException {
      array.write(new Rows(columns, List.of(row)).maps().getFirst());
    }

    @Override
    public String take(boolean last) throws IOException {
      if (last) {
        array.close();
        text.write(System.lineSeparator());
      }
      return super.take(last);
    }
  }

  private final class Csv extends Unaligned {
    private final CsvWriter csv =
        CsvWriter.builder().lineDelimiter(LineDelimiter.PLATFORM).build(text);

    Csv() {
      csv.writeRecord(cells(new ArrayList<>(columns), this::guarded));
    }

    @Override
    public void add(List<@Nullable Object> row) throws IOException {
      csv.writeRecord(cells(row, this::guarded));
    }

    @Override
    public String take(boolean last) throws IOException {
      csv.flush();
      return super.take(last);
    }

    private String guarded(JsonNode value) {
      String cell = text(value);
      if (format == RowFormat.RAW || !(value.isTextual() || value.isBinary())) {
        return cell;
      }
      return format == RowFormat.CSV ? Formulas.guard(cell) : Formulas.inert(cell);
    }
  }

  private static final class PointSerializer extends JsonSerializer<Point> {
    @Override
    public void serialize(Point point, JsonGenerator out, SerializerProvider provider)
        throws IOException {
      provider.defaultSerializeValue(Points.fields(point), out);
    }
  }
}
