package org.kithdb.cli;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.MapperFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.datatype.jsr310.JavaTimeModule;
import java.lang.invoke.MethodType;
import java.lang.reflect.RecordComponent;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.kithdb.binding.Suggestion;

/** Reads {@code name=value} arguments into a procedure's parameter record. */
final class Arguments {
  /** Arguments that do not fit the record. */
  static final class Refused extends Exception {
    private static final long serialVersionUID = 1;

    Refused(String message) {
      super(message);
    }
  }

  private static final ObjectMapper JSON =
      JsonMapper.builder()
          .addModule(new JavaTimeModule())
          .enable(DeserializationFeature.FAIL_ON_NULL_FOR_PRIMITIVES)
          .enable(DeserializationFeature.FAIL_ON_MISSING_CREATOR_PROPERTIES)
          .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
          .enable(DeserializationFeature.FAIL_ON_NUMBERS_FOR_ENUMS)
          .enable(MapperFeature.ACCEPT_CASE_INSENSITIVE_ENUMS)
          .disable(DeserializationFeature.ACCEPT_FLOAT_AS_INT)
          .build();

  private Arguments() {}

  /** Every component must be given once, unless it is marked {@link Nullable}. */
  static <P extends Record> P parse(Class<P> record, List<String> assignments) throws Refused {
    Map<String, RecordComponent> components = new LinkedHashMap<>();
    for (RecordComponent component : record.getRecordComponents()) {
      components.put(component.getName(), component);
    }
    Map<String, Object> values = new HashMap<>();
    for (String assignment : assignments) {
      int equals = assignment.indexOf('=');
      if (equals < 0) {
        throw new Refused("\"%s\" is not of the form NAME=VALUE.".formatted(assignment));
      }
      String name = assignment.substring(0, equals);
      RecordComponent component = components.get(name);
      if (component == null) {
        throw new Refused(
            "There is no parameter \"%s\".%s"
                .formatted(name, Suggestion.of(name, components.keySet())));
      }
      if (values.put(name, convert(component, assignment.substring(equals + 1))) != null) {
        throw new Refused("%s is given twice.".formatted(name));
      }
    }
    String missing =
        components.values().stream()
            .filter(component -> !isOptional(component))
            .map(RecordComponent::getName)
            .filter(name -> !values.containsKey(name))
            .collect(joining(", "));
    if (!missing.isEmpty()) {
      throw new Refused("No value is given for %s.".formatted(missing));
    }
    return construct(record, values);
  }

  /**
   * The parameters as a user would type them: {@code id=<long> tags=<[long]> [order=<up|down>]}.
   */
  static String signature(Class<? extends Record> record) {
    return Arrays.stream(record.getRecordComponents())
        .map(Arguments::signature)
        .collect(joining(" "));
  }

  private static String signature(RecordComponent component) {
    String assignment = "%s=<%s>".formatted(component.getName(), describe(typeOf(component)));
    return isOptional(component) ? "[" + assignment + "]" : assignment;
  }

  private static boolean isOptional(RecordComponent component) {
    return component.getAnnotatedType().isAnnotationPresent(Nullable.class);
  }

  private static Object convert(RecordComponent component, String text) throws Refused {
    JavaType type = typeOf(component);
    Object value;
    try {
      if (type.isRecordType() || (type.isCollectionLikeType() && text.startsWith("["))) {
        value = JSON.readValue(text, type);
      } else if (type.isCollectionLikeType()) {
        value = JSON.convertValue(text.isEmpty() ? List.of() : text.split(",", -1), type);
      } else {
        value = JSON.convertValue(text, type);
      }
    } catch (JsonProcessingException | IllegalArgumentException _) {
      value = null;
    }
    if (value == null
        || (value instanceof Collection<?> list && list.stream().anyMatch(Objects::isNull))) {
      throw new Refused(
          "%s must be <%s>, not \"%s\".".formatted(component.getName(), describe(type), text));
    }
    return value;
  }

  private static <P extends Record> P construct(Class<P> record, Map<String, Object> values)
      throws Refused {
    try {
      return JSON.reader()
          .without(DeserializationFeature.FAIL_ON_MISSING_CREATOR_PROPERTIES)
          .treeToValue(JSON.valueToTree(values), record);
    } catch (JsonProcessingException e) {
      // The record's own constructor has rejected a value.
      throw new Refused(String.valueOf(Objects.requireNonNullElse(e.getCause(), e).getMessage()));
    }
  }

  private static JavaType typeOf(RecordComponent component) {
    return JSON.constructType(component.getGenericType());
  }

  private static String describe(JavaType type) {
    if (type.isCollectionLikeType()) {
      return "[" + describe(type.getContentType()) + "]";
    }
    if (type.isRecordType()) {
      return Arrays.stream(type.getRawClass().getRecordComponents())
          .map(field -> "\"%s\":%s".formatted(field.getName(), describe(typeOf(field))))
          .collect(joining(",", "{", "}"));
    }
    if (type.isEnumType()) {
      return Arrays.stream(type.getRawClass().getEnumConstants())
          .map(constant -> ((Enum<?>) constant).name().toLowerCase(Locale.ROOT))
          .collect(joining("|"));
    }
    Class<?> unboxed = MethodType.methodType(type.getRawClass()).unwrap().returnType();
    return unboxed.getSimpleName().toLowerCase(Locale.ROOT);
  }
}
