package org.kithdb.internal.loader.bulk;

import com.fasterxml.jackson.core.JsonParseException;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.kithdb.internal.loader.schema.JsonValues;

/** Fills {@link Records} from JSON Lines: a member is a cell, and keeps its number's digits. */
final class JsonSplitter {
  private static final int MOST_MEMBERS = 1_000_000;

  private record Member(String text, Cell.Form form) {}

  private static final Member ABSENT = new Member("", Cell.Form.PLAIN);

  private final Records records;
  private final Map<String, Integer> columns = new LinkedHashMap<>();
  private final Map<Integer, Member> row = new TreeMap<>();

  JsonSplitter(Records records, List<String> header) {
    this.records = records;
    header.forEach(name -> columns.put(name, columns.size()));
  }

  /** Returns the header, followed by the members that it lacked. */
  List<String> split(List<String> lines) {
    for (int i = 0; i < lines.size(); i++) {
      records.begin(i);
      if (!lines.get(i).isBlank()) {
        add(lines.get(i));
      }
    }
    records.begin(lines.size());
    return List.copyOf(columns.keySet());
  }

  private void add(String line) {
    row.clear();
    try (JsonParser in = JsonValues.parser(line)) {
      readObject(in, line);
    } catch (JsonProcessingException e) {
      records.fail(JsonValues.complaint(e));
      return;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    row.forEach((column, member) -> records.addMember(column, member.text(), member.form()));
    records.finish();
  }

  private void readObject(JsonParser in, String line) throws IOException {
    if (in.nextToken() != JsonToken.START_OBJECT) {
      throw new JsonParseException(in, in.isExpectedStartArrayToken() ? "an array" : "a value");
    }
    for (String name; (name = in.nextFieldName()) != null; ) {
      int column = columns.getOrDefault(name, columns.size());
      if (column >= MOST_MEMBERS) {
        throw new JsonParseException(in, "more than " + MOST_MEMBERS + " different members");
      }
      columns.putIfAbsent(name, column);
      if (row.containsKey(column)) {
        throw new JsonParseException(in, "two members named " + name);
      }
      row.put(column, readValue(in, line));
    }
    if (in.nextToken() != null) {
      throw new JsonParseException(in, "more after the object");
    }
  }

  private static Member readValue(JsonParser in, String line) throws IOException {
    return switch (in.nextToken()) {
      case VALUE_NULL -> ABSENT;
      case VALUE_STRING -> new Member(JsonValues.string(in), Cell.Form.JSON_STRING);
      case START_ARRAY, START_OBJECT -> {
        int start = (int) in.currentTokenLocation().getCharOffset();
        int end = (int) in.skipChildren().currentLocation().getCharOffset();
        yield new Member(line.substring(start, end), Cell.Form.JSON_VALUE);
      }
      default -> new Member(in.getText(), Cell.Form.JSON_VALUE);
    };
  }
}
