package org.kithdb.internal.loader.export;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import java.io.IOException;
import java.io.Writer;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.kithdb.internal.loader.schema.JsonValues;
import org.kithdb.schema.Type;

/** Rows as JSON Lines. */
final class JsonRowWriter implements RowWriter {
  private static final JsonFactory JSON = new JsonFactory();

  private final JsonGenerator json;
  private final List<String> columns;
  private final Set<String> required;
  private int column;

  /** Leaves nulls out, except in the {@code required} columns, which an import must find. */
  JsonRowWriter(Writer out, List<String> columns, Set<String> required) throws IOException {
    this.required = required;
    this.columns = columns;
    json = JSON.createGenerator(out).setRootValueSeparator(null);
  }

  @Override
  public void startRow() throws IOException {
    column = 0;
    json.writeStartObject();
  }

  @Override
  public void cell(Type type, @Nullable Object value) throws IOException {
    String name = columns.get(column++);
    if (value == null) {
      if (required.contains(name)) {
        json.writeNullField(name);
      }
      return;
    }
    json.writeFieldName(name);
    write(type, value, json);
  }

  /** Writes a value, with no tag where its column's type tells what it is. */
  static void write(Type type, Object value, JsonGenerator json) throws IOException {
    switch (type) {
      case INT -> json.writeNumber((Integer) value);
      // Jackson writes NaN and the infinities as strings.
      case DOUBLE -> json.writeNumber((Double) value);
      case DATE, DATETIME -> json.writeString(value.toString());
      case BOOLEAN, LONG, STRING, LIST, ANY -> JsonValues.write(value, json);
    }
  }

  @Override
  public void labels(List<String> labels) throws IOException {
    cell(Type.LIST, labels.isEmpty() ? null : labels);
  }

  @Override
  public void properties(Map<String, Object> properties) throws IOException {
    String name = columns.get(column++);
    if (!properties.isEmpty()) {
      json.writeFieldName(name);
      json.writeRawValue(JsonValues.objectText(properties));
    }
  }

  @Override
  public void endRow() throws IOException {
    json.writeEndObject();
    json.writeRaw('\n');
  }

  @Override
  public void close() throws IOException {
    json.close();
  }
}
