package org.kithdb.internal.loader.schema;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParseException;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetTime;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.kithdb.internal.loader.Doubles;
import org.kithdb.query.CalendarDuration;

/**
 * Spells the values of {@code LIST} and {@code ANY} properties in JSON, and loses nothing.
 *
 * <pre>
 * null  true  "text"  [...]    as they are        {"int": 7}                  Integer
 * 7                            Long               {"date": "2020-01-31"}      LocalDate
 * 7.0   7e0                    Double             {"datetime": "...T...Z"}    Instant
 * {"double": "NaN"}            also "Infinity" and "-Infinity"
 * </pre>
 *
 * <p>The other times are tagged likewise: {@code localtime}, {@code time}, {@code localdatetime},
 * {@code zoneddatetime} and {@code duration}.
 */
public final class JsonValues {
  private static final int MAX_STRING_LENGTH = 64 << 20;
  private static final int MAX_DEPTH = 64;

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
    switch (value) {
      case null -> out.writeNull();
      case Boolean flag -> out.writeBoolean(flag);
      case Long number -> out.writeNumber(number);
      case Double number when Double.isFinite(number) -> out.writeNumber(number);
      case String text -> out.writeString(text);
      case Integer number -> {
        out.writeStartObject();
        out.writeNumberField("int", number);
        out.writeEndObject();
      }
      case Double number -> writeTagged("double", number, out);
      case LocalDate date -> writeTagged("date", date, out);
      case Instant time -> writeTagged("datetime", time, out);
      case LocalTime time -> writeTagged("localtime", time, out);
      case OffsetTime time -> writeTagged("time", time, out);
      case LocalDateTime time -> writeTagged("localdatetime", time, out);
      case ZonedDateTime time -> writeTagged("zoneddatetime", time, out);
      case CalendarDuration duration -> writeTagged("duration", duration, out);
      case List<?> list -> {
        out.writeStartArray();
        for (Object member : list) {
          write(member, out);
        }
        out.writeEndArray();
      }
      default -> throw new IllegalArgumentException("No property holds a " + value.getClass());
    }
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
      if (in.nextToken() != null) {
        throw new JsonParseException(in, "more follows the JSON value");
      }
      return value;
    } catch (JsonProcessingException e) {
      throw new IllegalArgumentException(e.getOriginalMessage(), e);
    } catch (ArithmeticException e) {
      throw new IllegalArgumentException(e.getMessage(), e);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** A parser with the limits and the leniency that hold for all JSON in data files. */
  public static JsonParser parser(String text) throws IOException {
    return JSON.createParser(text);
  }

  /** The parser's current string. Jackson lets an escape spell half of a character. */
  public static String string(JsonParser in) throws IOException {
    String text = in.getText();
    if (text.chars().anyMatch(c -> Character.isSurrogate((char) c))
        && !UTF_8.newEncoder().canEncode(text)) {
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
    if (depth == MAX_DEPTH) {
      throw new JsonParseException(in, "lists can be nested at most " + MAX_DEPTH + " deep");
    }
    List<@Nullable Object> members = new ArrayList<>();
    while (in.nextToken() != JsonToken.END_ARRAY) {
      members.add(read(in, depth + 1));
    }
    return Collections.unmodifiableList(members);
  }

  private static Object readTagged(JsonParser in) throws IOException {
    String tag = in.nextFieldName();
    if (tag != null && in.nextToken().isScalarValue()) {
      String text = in.getText();
      try {
        Object value =
            switch (tag) {
              case "int" -> Integer.valueOf(text);
              case "double" -> Double.valueOf(Doubles.parse(text));
              case "date" -> LocalDate.parse(text);
              case "datetime" -> Instant.parse(text);
              case "localtime" -> LocalTime.parse(text);
              case "time" -> OffsetTime.parse(text);
              case "localdatetime" -> LocalDateTime.parse(text);
              case "zoneddatetime" -> ZonedDateTime.parse(text);
              case "duration" -> CalendarDuration.parse(text);
              default -> null;
            };
        if (value != null && in.nextToken() == JsonToken.END_OBJECT) {
          return value;
        }
      } catch (NumberFormatException | DateTimeException e) {
        throw new JsonParseException(in, "\"%s\" is not a valid %s".formatted(text, tag), e);
      }
    }
    throw new JsonParseException(
        in,
        "a JSON object must have one member: \"int\", \"double\", \"date\", \"datetime\","
            + " \"localtime\", \"time\", \"localdatetime\", \"zoneddatetime\" or \"duration\"");
  }
}
