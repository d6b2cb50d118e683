package org.kithdb.internal.cli;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.kithdb.internal.binding.BindingException;
import org.kithdb.internal.binding.Field;

/** Reads {@code name=value} arguments as plain values. */
final class Arguments {
  private static final ObjectMapper JSON =
      new ObjectMapper().enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS);

  private Arguments() {}

  /** A value stays text, unless it is JSON for a parameter that is a list or a record. */
  static Map<String, Object> parse(List<Field> parameters, List<String> assignments) {
    Map<String, Object> values = new LinkedHashMap<>();
    for (String assignment : assignments) {
      int equals = assignment.indexOf('=');
      if (equals < 0) {
        throw new BindingException("\"%s\" is not of the form NAME=VALUE.".formatted(assignment));
      }
      String name = assignment.substring(0, equals);
      String text = assignment.substring(equals + 1);
      boolean isJson =
          opensJson(text)
              && parameters.stream().anyMatch(p -> p.name().equals(name) && opensJson(p.type()));
      if (values.put(name, isJson ? json(name, text) : text) != null) {
        throw new BindingException("%s is given twice.".formatted(name));
      }
    }
    return values;
  }

  private static boolean opensJson(String text) {
    return text.startsWith("[") || text.startsWith("{");
  }

  private static Object json(String name, String text) {
    try {
      return JSON.readValue(text, Object.class);
    } catch (JsonProcessingException e) {
      throw new BindingException(
          "%s is not valid JSON: %s".formatted(name, e.getOriginalMessage()));
    }
  }
}
