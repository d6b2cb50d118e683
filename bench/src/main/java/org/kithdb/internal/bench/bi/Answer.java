package org.kithdb.internal.bench.bi;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.kithdb.internal.binding.RecordShape;

/**
 * A line of LDBC's {@code results.csv}: {@code query|variant|parameters|rows}, the last in JSON.
 */
record Answer(Request request, JsonNode rows) {
  private static final double TOLERANCE = 1e-6;
  private static final JsonMapper JSON = new JsonMapper();
  private static final Pattern LINE =
      Pattern.compile("\\d+\\|(\\w+)\\|(\\{.*?})\\|(\\[.*)", Pattern.DOTALL);
  private static final DateTimeFormatter TIME =
      DateTimeFormatter.ofPattern("uuuu-MM-dd'T'HH:mm:ss.SSSxxx").withZone(ZoneOffset.UTC);

  static Answer of(Request request, List<? extends Record> records) {
    List<String> columns = Columns.of(request.variant().query());
    ArrayNode rows = JSON.createArrayNode();
    for (Record record : records) {
      ObjectNode row = rows.addObject();
      Iterator<String> names = columns.iterator();
      for (Object value : RecordShape.of(record.getClass()).values(record)) {
        Object plain = value instanceof Instant time ? TIME.format(time) : value;
        row.set(names.next(), JSON.valueToTree(plain));
      }
    }
    return new Answer(request, rows);
  }

  static Answer parse(String line) {
    Matcher parts = LINE.matcher(line);
    if (!parts.matches()) {
      throw new IllegalArgumentException("expected query|variant|{parameters}|[rows]");
    }
    var variant = new Variant(parts.group(1));
    if (!Variant.ALL.contains(variant)) {
      throw new IllegalArgumentException("there is no variant " + variant.name());
    }
    try {
      Map<String, String> parameters = new LinkedHashMap<>();
      JSON.readTree(parts.group(2)).forEachEntry((name, it) -> parameters.put(name, it.asText()));
      return new Answer(new Request(variant, parameters), JSON.readTree(parts.group(3)));
    } catch (JsonProcessingException e) {
      throw new IllegalArgumentException("bad JSON (%s)".formatted(e.getOriginalMessage()), e);
    }
  }

  String line() {
    Variant variant = request.variant();
    return "%s|%s|%s|%s"
        .formatted(variant.query(), variant.name(), parameters(), PythonJson.dumps(rows));
  }

  /** The parameters, in JSON. */
  String parameters() {
    return PythonJson.dumps(request.parameters());
  }

  /** Shows the first row at which {@code actual} differs from this, if it does. */
  Optional<String> difference(Answer actual) {
    for (int row = 0; row < Math.max(rows.size(), actual.rows.size()); row++) {
      if (!rows.has(row) || !actual.rows.has(row) || !same(rows.get(row), actual.rows.get(row))) {
        return Optional.of(
            "row %s%n  expected %s%n  actual   %s".formatted(row + 1, show(row), actual.show(row)));
      }
    }
    return Optional.empty();
  }

  private String show(int row) {
    return "%s (of %s rows)".formatted(rows.has(row) ? rows.get(row) : "nothing", rows.size());
  }

  /** By position, as implementations name the columns differently. */
  private static boolean same(JsonNode expectedRow, JsonNode actualRow) {
    Iterator<JsonNode> actual = actualRow.iterator();
    return expectedRow.size() == actualRow.size()
        && expectedRow.valueStream().allMatch(expected -> sameValue(expected, actual.next()));
  }

  private static boolean sameValue(JsonNode expected, JsonNode actual) {
    if (!expected.isNumber() || !actual.isNumber()) {
      return expected.equals(actual);
    }
    if (expected.isIntegralNumber() && actual.isIntegralNumber()) {
      return expected.bigIntegerValue().equals(actual.bigIntegerValue());
    }
    return Math.abs(expected.asDouble() - actual.asDouble())
        <= TOLERANCE * Math.abs(expected.asDouble());
  }
}
