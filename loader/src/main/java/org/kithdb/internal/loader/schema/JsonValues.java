package org.kithdb.internal.loader.schema;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParseException;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import java.io.IOException;
import java.io.Reader;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.time.DateTimeException;
import java.util.ArrayList;
import java.util.Base64;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.kithdb.internal.loader.Doubles;
import org.kithdb.internal.value.Points;
import org.kithdb.internal.value.ValueCodec;
import org.kithdb.internal.value.ValueKind;
import org.kithdb.internal.value.Values;

/**
 * Spells the values of {@code LIST} and {@code ANY} properties in JSON, and loses nothing.
 *
 * <pre>
 * null  true  "text"  [...]    as they are        {"int": 7}                  Integer
 * 7                            Long               {"date": "2020-01-31"}      LocalDate
 * 7.0   7e0                    Double             {"datetime": "...T...Z"}    Instant
 * {"double": "NaN"}            also "Infinity" and "-Infinity"
 * {"bytes": "AQID"}            byte[], in Base64  {"vector": [0.5, "NaN"]}    float[]
 * {"point": "point({x: 3.0, y: 4.0, crs: 'cartesian'})"}
 * </pre>
 *
 * <p>The other times are tagged likewise: {@code localtime}, {@code time}, {@code localdatetime},
 * {@code zoneddatetime} and {@code duration}.
 */
public final class JsonValues {
  private static final int MAX_STRING_LENGTH = 64 << 20;
  private static final Map<String, ValueKind> KINDS_BY_TAG =
      Stream.of(ValueKind.values())
          .filter(kind -> !tag(kind).isEmpty())
          .collect(Collectors.toUnmodifiableMap(JsonValues::tag, kind -> kind));

  private static final Pattern OPENS_LIST = Pattern.compile("\\[|\\{\\s*+\"(bytes|vector)\"");

  private static final Pattern JACKSONS_ADVICE =
      Pattern.compile("(?s)(:| \\(start marker).*|, from `[^`]*`");

  /** Also reads a bare {@code NaN} or {@code Infinity}, as Python writes them. */
  private static final JsonFactory JSON =
      JsonFactory.builder()
          .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
          .streamReadConstraints(
              StreamReadConstraints.builder().maxStringLength(MAX_STRING_LENGTH).build())
          .build();

  private JsonValues() {}

  /** Spells a value as text on one line. */
  public static String toText(@Nullable Object value) {
    var text = new StringWriter();
    try (JsonGenerator out = JSON.createGenerator(text)) {
      write(value, out);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return text.toString();
  }

  /** Writes a value's tokens. */
  public static void write(@Nullable Object value, JsonGenerator out) throws IOException {
    if (value == null) {
      out.writeNull();
      return;
    }
    ValueKind kind = ValueKind.of(value);
    switch (kind) {
      case null -> throw new IllegalArgumentException("No property holds a " + value.getClass());
      case BOOLEAN -> out.writeBoolean((Boolean) value);
      case LONG -> out.writeNumber((Long) value);
      case STRING -> out.writeString((String) value);
      case INT -> {
        out.writeStartObject();
        out.writeNumberField(tag(kind), (Integer) value);
        out.writeEndObject();
      }
      case DOUBLE -> {
        if (Double.isFinite((Double) value)) {
          out.writeNumber((Double) value);
        } else {
          writeTagged(tag(kind), value, out);
        }
      }
      case DATE, INSTANT, LOCAL_TIME, TIME, LOCAL_DATETIME, ZONED_DATETIME, DURATION, POINT ->
          writeTagged(tag(kind), value, out);
      case BYTES -> writeTagged(tag(kind), Base64.getEncoder().encodeToString((byte[]) value), out);
      case VECTOR -> {
        out.writeStartObject();
        out.writeArrayFieldStart(tag(kind));
        for (float member : (float[]) value) {
          // A float's shortest digits, read as a double, can round to its neighbour.
          boolean survives = (float) Double.parseDouble(Float.toString(member)) == member;
          if (survives) {
            out.writeNumber(member);
          } else {
            out.writeNumber((double) member);
          }
        }
        out.writeEndArray();
        out.writeEndObject();
      }
      case LIST -> {
        out.writeStartArray();
        for (Object member : (List<?>) value) {
          write(member, out);
        }
        out.writeEndArray();
      }
    }
  }

  /** Empty for the kinds that JSON spells by itself. */
  private static String tag(ValueKind kind) {
    return switch (kind) {
      case BOOLEAN, LONG, STRING, LIST -> "";
      case INT -> "int";
      case DOUBLE -> "double";
      case DATE -> "date";
      case INSTANT -> "datetime";
      case LOCAL_TIME -> "localtime";
      case TIME -> "time";
      case LOCAL_DATETIME -> "localdatetime";
      case ZONED_DATETIME -> "zoneddatetime";
      case DURATION -> "duration";
      case POINT -> "point";
      case BYTES -> "bytes";
      case VECTOR -> "vector";
    };
  }

  private static void writeTagged(String tag, Object value, JsonGenerator out) throws IOException {
    out.writeStartObject();
    out.writeStringField(tag, value.toString());
    out.writeEndObject();
  }

  /**
   * The value that a text spells.
   *
   * @throws IllegalArgumentException saying why, if it spells none
   */
  public static @Nullable Object fromText(String text) {
    try (JsonParser in = parser(text)) {
      in.nextToken();
      Object value = read(in, 0);
      requireEnd(in, "JSON value");
      return value;
    } catch (IOException | ArithmeticException e) {
      throw unreadable(e);
    }
  }

  /** Whether a text begins as {@link #toText} spells a list, a byte array or a vector. */
  public static boolean opensList(String text) {
    return OPENS_LIST.matcher(text).lookingAt();
  }

  /** The members of a well-formed JSON array, as text. */
  public static List<String> members(String array) {
    List<String> members = new ArrayList<>();
    try (JsonParser in = parser(array)) {
      in.nextToken();
      while (in.nextToken() != JsonToken.END_ARRAY) {
        int start = (int) in.currentTokenLocation().getCharOffset();
        members.add(
            in.currentToken().isScalarValue()
                ? in.getText()
                : array.substring(
                    start, (int) in.skipChildren().currentLocation().getCharOffset()));
      }
    } catch (IOException e) {
      throw new IllegalArgumentException(e);
    }
    return members;
  }

  /** Spells properties as one object. */
  public static String objectText(Map<String, Object> properties) {
    var text = new StringWriter();
    try (JsonGenerator out = JSON.createGenerator(text)) {
      out.writeStartObject();
      for (Map.Entry<String, Object> property : properties.entrySet()) {
        out.writeFieldName(property.getKey());
        write(property.getValue(), out);
      }
      out.writeEndObject();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return text.toString();
  }

  /**
   * The properties that an object spells, without those that are null.
   *
   * @throws IllegalArgumentException saying why, if it spells none
   */
  public static Map<String, Object> fromObjectText(String text) {
    var properties = new LinkedHashMap<String, Object>();
    try (JsonParser in = parser(text)) {
      if (in.nextToken() != JsonToken.START_OBJECT) {
        throw new JsonParseException(in, "it does not start with a brace");
      }
      for (String name; (name = in.nextFieldName()) != null; ) {
        in.nextToken();
        Object value = read(in, 0);
        if (value != null && properties.put(name, value) != null) {
          throw new JsonParseException(in, "two members are named " + name);
        }
      }
      requireEnd(in, "object");
      return properties;
    } catch (IOException | ArithmeticException e) {
      throw unreadable(e);
    }
  }

  private static void requireEnd(JsonParser in, String what) throws IOException {
    if (in.nextToken() != null) {
      throw new JsonParseException(in, "more follows the " + what);
    }
  }

  private static RuntimeException unreadable(Exception cause) {
    return switch (cause) {
      case JsonProcessingException e -> new IllegalArgumentException(e.getOriginalMessage(), e);
      case IOException e -> new UncheckedIOException(e);
      default -> new IllegalArgumentException(cause.getMessage(), cause);
    };
  }

  /** A parser with the limits and the leniency that hold for all JSON in data files. */
  public static JsonParser parser(String text) throws IOException {
    return JSON.createParser(text);
  }

  /** As {@link #parser(String)}. Closing it closes the reader. */
  public static JsonParser parser(Reader text) throws IOException {
    return JSON.createParser(text);
  }

  public static JsonGenerator generator(Writer text) throws IOException {
    return JSON.createGenerator(text);
  }

  /** Copies the value at a parser's token. A number keeps its digits, which decide its type. */
  public static void copy(JsonParser in, JsonGenerator out) throws IOException {
    int depth = 0;
    do {
      switch (in.currentToken()) {
        case null -> throw new JsonParseException(in, "expected a JSON value");
        case VALUE_NUMBER_INT, VALUE_NUMBER_FLOAT -> out.writeNumber(in.getText());
        case VALUE_STRING -> out.writeString(string(in));
        default -> out.copyCurrentEvent(in);
      }
      depth += in.currentToken().isStructStart() ? 1 : in.currentToken().isStructEnd() ? -1 : 0;
    } while (depth > 0 && in.nextToken() != null);
  }

  /** What a parser objects to, without its advice to programmers. */
  public static String complaint(JsonProcessingException fault) {
    return JACKSONS_ADVICE.matcher(fault.getOriginalMessage()).replaceAll("");
  }

  /** The parser's current string. Jackson lets an escape spell half of a character. */
  public static String string(JsonParser in) throws IOException {
    String text = in.getText();
    if (!Values.isWellFormed(text)) {
      throw new JsonParseException(in, "half of a surrogate pair");
    }
    return text;
  }

  private static @Nullable Object read(JsonParser in, int depth) throws IOException {
    return switch (in.currentToken()) {
      case VALUE_NULL -> null;
      case VALUE_TRUE, VALUE_FALSE -> Boolean.valueOf(in.getBooleanValue());
      case VALUE_NUMBER_INT -> Long.valueOf(in.getLongValue());
      case VALUE_NUMBER_FLOAT -> readDouble(in);
      case VALUE_STRING -> string(in);
      case START_ARRAY -> readList(in, depth);
      case START_OBJECT -> readTagged(in);
      case null, default -> throw new JsonParseException(in, "expected a JSON value");
    };
  }

  private static Double readDouble(JsonParser in) throws IOException {
    double value = Doubles.parse(in.getText());
    if (!Doubles.keepsDigits(in.getText())) {
      throw new JsonParseException(in, "a DOUBLE would not keep the digits of " + in.getText());
    }
    return value;
  }

  private static List<@Nullable Object> readList(JsonParser in, int depth) throws IOException {
    if (depth == ValueCodec.MAX_DEPTH) {
      throw new JsonParseException(
          in, "lists can be nested at most " + ValueCodec.MAX_DEPTH + " deep");
    }
    List<@Nullable Object> members = new ArrayList<>();
    while (in.nextToken() != JsonToken.END_ARRAY) {
      members.add(read(in, depth + 1));
    }
    return Collections.unmodifiableList(members);
  }

  private static Object readTagged(JsonParser in) throws IOException {
    String tag = in.nextFieldName();
    JsonToken token = tag == null ? JsonToken.END_OBJECT : in.nextToken();
    boolean isVector = KINDS_BY_TAG.get(String.valueOf(tag)) == ValueKind.VECTOR;
    if (isVector ? token == JsonToken.START_ARRAY : token.isScalarValue()) {
      String text = in.getText();
      try {
        Object value =
            switch (KINDS_BY_TAG.get(tag)) {
              case null -> null;
              case INT -> Integer.valueOf(text);
              case DOUBLE -> Double.valueOf(Doubles.parse(text));
              case POINT -> Points.parse(text, null);
              case BYTES -> Base64.getDecoder().decode(text);
              case VECTOR -> readVector(in);
              case ValueKind temporal -> temporal.parse(text);
            };
        if (value != null && in.nextToken() == JsonToken.END_OBJECT) {
          return value;
        }
      } catch (IllegalArgumentException | DateTimeException e) {
        throw new JsonParseException(in, "\"%s\" is not a valid %s".formatted(text, tag), e);
      }
    }
    throw new JsonParseException(
        in,
        "a JSON object must have one member: \"int\", \"double\", \"date\", \"datetime\","
            + " \"localtime\", \"time\", \"localdatetime\", \"zoneddatetime\", \"duration\","
            + " \"point\", \"bytes\" or \"vector\", which has an array");
  }

  private static float[] readVector(JsonParser in) throws IOException {
    List<String> members = new ArrayList<>();
    while (in.nextToken() != JsonToken.END_ARRAY) {
      members.add(in.getText());
    }
    float[] floats = new float[members.size()];
    for (int i = 0; i < floats.length; i++) {
      try {
        floats[i] = Values.toFloat(Doubles.parse(members.get(i)));
      } catch (NumberFormatException | ArithmeticException e) {
        throw new JsonParseException(in, "a vector cannot hold " + Values.quote(members.get(i)), e);
      }
    }
    return floats;
  }
}
