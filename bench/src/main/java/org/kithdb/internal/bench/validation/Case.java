package org.kithdb.internal.bench.validation;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.lang.reflect.RecordComponent;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.kithdb.internal.snb.interactive.Operation;
import org.kithdb.procedure.Procedure;

/**
 * A line of a validation file: {@code <operation JSON>|<result JSON>}. No type is written, so the
 * keys identify the operation. The driver's keys are the names of the {@code Parameters}
 * components, except that it renames a read's ids to make them unique, and adds the fixed limit.
 */
record Case(Operation operation, Record parameters, List<? extends Record> expected) {
  private static final JsonMapper JSON =
      JsonMapper.builder()
          .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
          .enable(DeserializationFeature.FAIL_ON_MISSING_CREATOR_PROPERTIES)
          .enable(DeserializationFeature.FAIL_ON_NULL_FOR_PRIMITIVES)
          .disable(DeserializationFeature.ACCEPT_FLOAT_AS_INT)
          .build();

  private static final Map<Set<String>, Operation> BY_KEYS = new HashMap<>();

  static {
    for (Operation operation : Operation.values()) {
      BY_KEYS.put(
          components(operation).stream()
              .map(name -> key(operation, name))
              .collect(Collectors.toSet()),
          operation);
    }
  }

  /** Reads a line, or throws an IllegalArgumentException that says what is wrong with it. */
  static Case parse(String line) {
    int bar = line.indexOf('|');
    if (bar < 0) {
      throw new IllegalArgumentException("no | separates the operation from its result");
    }
    try {
      JsonNode call = JSON.readTree(line.substring(0, bar));
      Operation operation = identify(call);
      return new Case(
          operation,
          parameters(operation, call),
          rows(operation, JSON.readTree(line.substring(bar + 1))));
    } catch (JsonProcessingException e) {
      throw new IllegalArgumentException(
          "the JSON does not fit: " + e.getOriginalMessage().lines().findFirst().orElse(""), e);
    }
  }

  private static Operation identify(JsonNode call) {
    Set<String> keys =
        call.propertyStream()
            .map(Map.Entry::getKey)
            .filter(key -> !key.equals("limit"))
            .collect(Collectors.toSet());
    Operation operation = BY_KEYS.get(keys);
    if (operation == null) {
      throw new IllegalArgumentException("no operation has the parameters " + keys);
    }
    return operation;
  }

  private static Record parameters(Operation operation, JsonNode call)
      throws JsonProcessingException {
    ObjectNode renamed = JSON.createObjectNode();
    for (String name : components(operation)) {
      renamed.set(name, call.get(key(operation, name)));
    }
    return JSON.treeToValue(renamed, operation.procedure().parameters());
  }

  private static List<? extends Record> rows(Operation operation, JsonNode result)
      throws JsonProcessingException {
    if (operation.procedure() instanceof Procedure.Write && result.asText().equals("-1")) {
      return List.of();
    }
    List<Record> rows = new ArrayList<>();
    for (JsonNode row : result.isArray() ? result : List.of(result)) {
      if (!row.isObject()) {
        throw new IllegalArgumentException("the result is not made of rows of " + operation);
      }
      rows.add(JSON.treeToValue(row, operation.procedure().row()));
    }
    return rows;
  }

  private static List<String> components(Operation operation) {
    return Arrays.stream(operation.procedure().parameters().getRecordComponents())
        .map(RecordComponent::getName)
        .toList();
  }

  /** What the driver calls a component of an operation's parameters. */
  static String key(Operation operation, String component) {
    String number = operation.name().substring("IC".length());
    return switch (operation) {
      case INS1, INS2, INS3, INS4, INS5, INS6, INS7, INS8 -> component;
      case IS1, IS2, IS3 -> "personIdSQ" + number;
      case IS4 -> "messageIdContent";
      case IS5 -> "messageIdCreator";
      case IS6 -> "messageForumId";
      case IS7 -> "messageRepliesId";
      case IC13, IC14 ->
          component + "Q" + number + (component.equals("person1Id") ? "StartNode" : "EndNode");
      default -> component.equals("personId") ? "personIdQ" + number : component;
    };
  }
}
