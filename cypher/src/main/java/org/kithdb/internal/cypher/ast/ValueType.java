package org.kithdb.internal.cypher.ast;

import java.util.List;
import java.util.Locale;
import java.util.Set;

/** What is known of a value before the query runs. Every type includes null. */
public enum ValueType {
  ANY,
  NULL,
  BOOLEAN,
  INTEGER,
  FLOAT,
  NUMBER,
  STRING,
  LIST,
  MAP,
  NODE,
  EDGE,
  PATH,
  TEMPORAL,
  POINT;

  public static final Set<ValueType> NUMBERS = Set.of(INTEGER, FLOAT);

  public boolean isNumber() {
    return this == NUMBER || NUMBERS.contains(this);
  }

  /** Its name in a message, with its article. */
  public String inWords() {
    return switch (this) {
      case ANY -> "any value";
      case NULL -> "null";
      case INTEGER -> "an integer";
      case EDGE -> "a relationship";
      case TEMPORAL -> "a temporal value";
      default -> "a " + name().toLowerCase(Locale.ROOT);
    };
  }

  /** A choice of types in a message, such as "a number, a string or a list". */
  public static String inWords(Set<ValueType> types) {
    List<String> names =
        types.stream()
            .sorted()
            .map(type -> types.containsAll(NUMBERS) && type.isNumber() ? NUMBER : type)
            .distinct()
            .map(type -> type.inWords())
            .toList();
    return names.size() == 1
        ? names.getFirst()
        : String.join(", ", names.subList(0, names.size() - 1)) + " or " + names.getLast();
  }
}
