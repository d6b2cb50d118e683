package org.kithdb.internal.loader.transcode;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParseException;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.io.StringWriter;
import java.nio.charset.Charset;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import org.kithdb.internal.loader.InputFiles;
import org.kithdb.internal.loader.bulk.Line;
import org.kithdb.internal.loader.bulk.TextSource;
import org.kithdb.internal.loader.schema.JsonValues;
import org.kithdb.loader.Progress;
import org.kithdb.query.Row;

/** The objects of a JSON array, as JSON Lines. */
public final class JsonArrayRows extends RowStream {
  private final JsonParser in;

  private JsonArrayRows(Path file, InputStream text, Charset encoding) throws IOException {
    super(file);
    in = JsonValues.parser(reader(bounded(text), encoding));
  }

  /** Whether a file starts with a bracket. */
  public static boolean isAt(Path file, Charset encoding) {
    try (JsonParser start =
        JsonValues.parser(reader(InputFiles.text(file, Progress.NONE), encoding))) {
      return start.nextToken() == JsonToken.START_ARRAY;
    } catch (IOException _) {
      // Reading it as lines will say where the fault is.
      return false;
    }
  }

  public static TextSource source(Charset encoding) {
    return (file, progress) -> new JsonArrayRows(file, InputFiles.text(file, progress), encoding);
  }

  private static Reader reader(InputStream text, Charset encoding) {
    return new InputStreamReader(text, encoding.newDecoder());
  }

  @Override
  @Nullable Row next() throws IOException {
    try {
      startRow();
      if (in.currentToken() == null && in.nextToken() == null) {
        return null;
      }
      if (in.nextToken() != JsonToken.END_ARRAY) {
        return new Row(in.currentTokenLocation().getLineNr(), copyValue());
      }
      if (in.nextToken() != null) {
        throw new JsonParseException(in, "more follows the array");
      }
      return null;
    } catch (JsonProcessingException e) {
      JsonLocation place = in.currentLocation();
      throw new Line(file, place.getLineNr())
          .error(
              "expected an array of JSON objects (character %s: %s)"
                  .formatted(place.getColumnNr(), JsonValues.complaint(e)),
              "Correct the file");
    }
  }

  private String copyValue() throws IOException {
    var text = new StringWriter();
    try (JsonGenerator out = JsonValues.generator(text)) {
      JsonValues.copy(in, out);
    }
    return text.toString();
  }

  @Override
  public void close() throws IOException {
    in.close();
  }
}
