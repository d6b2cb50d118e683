package org.kithdb.internal.server.http;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.exc.MismatchedInputException;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.kithdb.internal.binding.BindingException;
import org.kithdb.internal.server.spi.Limits;
import org.kithdb.internal.wire.ValueWriter;

/** Reads a request's body as plain values. Whole numbers become longs, exactly or not at all. */
final class JsonReader {
  /** A member of an object is two tokens: its name and its value. */
  private static final int MOST_TOKENS = 2 * Limits.MOST_VALUES;

  private static final ObjectMapper MAPPER =
      new ObjectMapper(
              JsonFactory.builder()
                  .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
                  .disable(JsonFactory.Feature.INTERN_FIELD_NAMES)
                  .streamReadConstraints(
                      StreamReadConstraints.builder()
                          .maxNestingDepth(ValueWriter.MOST_DEPTH)
                          .maxTokenCount(MOST_TOKENS)
                          .maxStringLength(Integer.MAX_VALUE)
                          .build())
                  .build())
          .enable(DeserializationFeature.USE_LONG_FOR_INTS)
          .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS);

  private JsonReader() {}

  /** The body's one object. An empty body is an empty object. */
  @SuppressWarnings("unchecked") // A JSON object's keys are strings.
  static Map<String, @Nullable Object> object(ByteBuf body) {
    if (!body.isReadable()) {
      return Map.of();
    }
    try (InputStream in = new ByteBufInputStream(body)) {
      if (MAPPER.readValue(in, Object.class) instanceof Map<?, ?> object) {
        return (Map<String, @Nullable Object>) object;
      }
      throw notOneObject();
    } catch (MismatchedInputException _) {
      throw notOneObject();
    } catch (StreamConstraintsException _) {
      throw new BindingException(
          "The body has a name or number that is too long, over %s levels, or over %s tokens."
              .formatted(ValueWriter.MOST_DEPTH, MOST_TOKENS));
    } catch (JsonProcessingException e) {
      JsonLocation at = requireNonNullElse(e.getLocation(), JsonLocation.NA);
      throw new BindingException(
          "Bad JSON at line %s, column %s: %.200s"
              .formatted(at.getLineNr(), at.getColumnNr(), e.getOriginalMessage()));
    } catch (IOException _) {
      throw new BindingException("The body is not text. Send JSON in UTF-8.");
    }
  }

  private static BindingException notOneObject() {
    return new BindingException("The body must be one JSON object, such as {\"id\": 7}.");
  }
}
