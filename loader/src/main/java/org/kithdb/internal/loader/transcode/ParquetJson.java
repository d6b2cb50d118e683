package org.kithdb.internal.loader.transcode;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.kithdb.internal.loader.Doubles;
import org.kithdb.internal.loader.schema.JsonValues;

/** Spells the values that {@link ParquetRecords} gives in JSON. */
final class ParquetJson {
  /** Below this, a whole double has all its digits. */
  private static final double EXACT = 0x1p53;

  private ParquetJson() {}

  /** Writes a row's member. It needs no tag, since its column has a kind. */
  static void writeCell(Object value, JsonGenerator out) throws IOException {
    switch (value) {
      case ParquetTypes.Json(String text) -> {
        try (JsonParser in = JsonValues.parser(text)) {
          in.nextToken();
          JsonValues.copy(in, out);
        }
      }
      // pandas turns a column of ids into doubles if one is missing, and 1.0E7 is no id.
      case Double number when number != 0 && number % 1 == 0 && Math.abs(number) < EXACT ->
          out.writeNumber(number.longValue() + ".0");
      case Double number -> out.writeNumber(number.toString());
      case List<?> _, float[] _ -> writeTagged(value, out);
      case Map<?, ?> _ -> out.writeString(text(value));
      default -> writePlain(value, out);
    }
  }

  /** A value as text: JSON for what is nested, since no property can hold a map. */
  static String text(@Nullable Object value) {
    if (value instanceof byte[] bytes) {
      return Base64.getEncoder().encodeToString(bytes);
    }
    if (!(value instanceof Map || value instanceof List || value instanceof float[])) {
      return String.valueOf(value);
    }
    var text = new StringWriter();
    try (JsonGenerator out = JsonValues.generator(text)) {
      writePlain(value, out);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return text.toString();
  }

  private static void writeTagged(@Nullable Object value, JsonGenerator out) throws IOException {
    switch (value) {
      case List<?> list -> {
        out.writeStartArray();
        for (Object member : list) {
          writeTagged(member, out);
        }
        out.writeEndArray();
      }
      case Map<?, ?> _ -> out.writeString(text(value));
      case BigDecimal number when isExact(number) -> writePlain(number, out);
      case BigDecimal number -> out.writeString(number.toPlainString());
      case null, default -> JsonValues.write(value, out);
    }
  }

  /** Whether a long or a double keeps a number's digits. */
  private static boolean isExact(BigDecimal number) {
    return number.scale() == 0
        ? number.unscaledValue().bitLength() < Long.SIZE
        : Doubles.isInRange(number.toPlainString()) && Doubles.keepsDigits(number.toPlainString());
  }

  private static void writePlain(@Nullable Object value, JsonGenerator out) throws IOException {
    switch (value) {
      case null -> out.writeNull();
      case Boolean truth -> out.writeBoolean(truth);
      case Double number -> out.writeNumber(number);
      case BigDecimal number -> out.writeNumber(number.toPlainString());
      case Number whole -> out.writeNumber(whole.longValue());
      case float[] vector -> {
        out.writeStartArray();
        for (float member : vector) {
          out.writeNumber(member);
        }
        out.writeEndArray();
      }
      case List<?> list -> {
        out.writeStartArray();
        for (Object member : list) {
          writePlain(member, out);
        }
        out.writeEndArray();
      }
      case Map<?, ?> map -> {
        out.writeStartObject();
        for (Map.Entry<?, ?> entry : map.entrySet()) {
          out.writeFieldName(String.valueOf(entry.getKey()));
          writePlain(entry.getValue(), out);
        }
        out.writeEndObject();
      }
      default -> out.writeString(text(value));
    }
  }
}
