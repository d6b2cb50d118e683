package org.kithdb.internal.server.http;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.StreamWriteConstraints;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufOutputStream;
import io.netty.buffer.Unpooled;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalAmount;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.kithdb.internal.binding.BindingException;
import org.kithdb.internal.binding.RecordShape;
import org.kithdb.internal.binding.Rows;
import org.kithdb.internal.server.spi.Limits;
import org.kithdb.internal.server.work.Failures;
import org.kithdb.internal.value.Points;
import org.kithdb.internal.value.ValueKind;
import org.kithdb.internal.value.Values;
import org.kithdb.internal.wire.ValueWriter;
import org.kithdb.query.EdgeValue;
import org.kithdb.query.NodeValue;
import org.kithdb.query.PathValue;
import org.kithdb.query.PlanStep;
import org.kithdb.query.Point;

/**
 * Writes the values of procedures and of Cypher as JSON. Times become ISO 8601 text, and byte
 * arrays Base64.
 */
final class JsonWriter {
  private static final int FIRST_BYTES = 256;

  /** The result, its list of rows, and a row. */
  private static final int ENVELOPE_DEPTH = 3;

  private static final JsonFactory FACTORY = factory(ValueWriter.MOST_DEPTH + ENVELOPE_DEPTH);

  /** In the Query API, a typed value takes two levels, and so does each operator of a plan. */
  private static final JsonFactory DEEP_FACTORY = factory(512);

  interface Writing {
    void run() throws IOException;
  }

  private JsonWriter() {}

  /** What a call gave. It gives up as soon as it passes the limit on results. */
  static ByteBuf result(Map<String, ?> result, Limits limits) {
    ByteBuf bytes = Unpooled.buffer(FIRST_BYTES, limits.resultBytes());
    within(limits, () -> encode(result, bytes));
    return bytes;
  }

  /** A value whose size no client decides. */
  static ByteBuf value(Object value) {
    ByteBuf bytes = Unpooled.buffer(FIRST_BYTES);
    perform(() -> encode(value, bytes));
    return bytes;
  }

  static JsonGenerator generator(ByteBuf bytes) {
    return generator(FACTORY, bytes);
  }

  static JsonGenerator deepGenerator(ByteBuf bytes) {
    return generator(DEEP_FACTORY, bytes);
  }

  private static JsonFactory factory(int mostDepth) {
    return JsonFactory.builder()
        .streamWriteConstraints(StreamWriteConstraints.builder().maxNestingDepth(mostDepth).build())
        .build();
  }

  private static JsonGenerator generator(JsonFactory factory, ByteBuf bytes) {
    OutputStream stream = new ByteBufOutputStream(bytes);
    try {
      return factory.createGenerator(stream);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Writes to a buffer that can grow to the limit on results. */
  static void within(Limits limits, Writing writing) {
    try {
      perform(writing);
    } catch (IndexOutOfBoundsException _) {
      throw Failures.resultTooLarge(limits);
    }
  }

  private static void perform(Writing writing) {
    try {
      writing.run();
    } catch (StreamConstraintsException _) {
      throw new BindingException(
          "Values can be nested at most " + ValueWriter.MOST_DEPTH + " deep.");
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static void encode(Object value, ByteBuf bytes) throws IOException {
    try (JsonGenerator out = generator(bytes)) {
      write(out, value);
    }
  }

  static void write(JsonGenerator out, @Nullable Object value) throws IOException {
    if (value == null) {
      out.writeNull();
      return;
    }
    switch (ValueKind.of(value)) {
      case LONG -> out.writeNumber((Long) value);
      case INT -> out.writeNumber((Integer) value);
      case DOUBLE -> out.writeNumber((Double) value);
      case BOOLEAN -> out.writeBoolean((Boolean) value);
      case STRING, DATE, INSTANT, LOCAL_TIME, TIME, LOCAL_DATETIME, ZONED_DATETIME, DURATION ->
          out.writeString(value.toString());
      case LIST, VECTOR -> writeArray(out, requireNonNull(Values.asList(value)));
      case BYTES -> out.writeBinary((byte[]) value);
      case POINT -> write(out, Points.fields((Point) value));
      case null -> writeUnstorable(out, value);
    }
  }

  private static void writeArray(JsonGenerator out, Collection<?> members) throws IOException {
    out.writeStartArray();
    for (Object member : members) {
      write(out, member);
    }
    out.writeEndArray();
  }

  /** What a result can hold, though no property can. */
  private static void writeUnstorable(JsonGenerator out, Object value) throws IOException {
    switch (value) {
      case Float number -> out.writeNumber(number);
      case Rows rows -> writeRows(out, rows);
      case Collection<?> members -> writeArray(out, members);
      case Map<?, ?> map -> {
        out.writeStartObject();
        for (Map.Entry<?, ?> entry : map.entrySet()) {
          out.writeFieldName(String.valueOf(entry.getKey()));
          write(out, entry.getValue());
        }
        out.writeEndObject();
      }
      case NodeValue node ->
          writeObject(
              out,
              List.of("id", "labels", "properties"),
              Arrays.asList(node.id(), node.labels(), node.properties()));
      case EdgeValue edge ->
          writeObject(
              out,
              List.of("id", "type", "source", "target", "properties"),
              Arrays.asList(
                  edge.id(), edge.type(), edge.source(), edge.target(), edge.properties()));
      case PathValue path ->
          writeObject(out, List.of("nodes", "edges"), Arrays.asList(path.nodes(), path.edges()));
      case PlanStep step ->
          writeObject(
              out,
              List.of("operator", "details", "estimatedRows", "rows", "timeMillis", "inner"),
              Arrays.asList(
                  step.operator(),
                  step.details(),
                  step.estimatedRows(),
                  step.rows(),
                  step.time() == null ? null : step.time().toNanos() / 1e6,
                  step.inner()));
      case Record record -> {
        RecordShape<?> shape = RecordShape.of(record.getClass());
        writeObject(out, shape.names(), shape.values(record));
      }
      case Enum<?> choice -> out.writeString(choice.name());
      case TemporalAccessor _, TemporalAmount _, UUID _ -> out.writeString(value.toString());
      default -> throw new BindingException("A " + value.getClass().getName() + " cannot be sent.");
    }
  }

  private static void writeRows(JsonGenerator out, Rows rows) throws IOException {
    out.writeStartArray();
    for (List<@Nullable Object> row : rows.rows()) {
      writeObject(out, rows.columns(), row);
    }
    out.writeEndArray();
  }

  static void writeObject(JsonGenerator out, List<String> names, List<@Nullable Object> values)
      throws IOException {
    out.writeStartObject();
    for (int i = 0; i < names.size(); i++) {
      out.writeFieldName(names.get(i));
      write(out, values.get(i));
    }
    out.writeEndObject();
  }
}
