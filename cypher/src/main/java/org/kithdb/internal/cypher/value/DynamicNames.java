package org.kithdb.internal.cypher.value;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** The labels and types that a statement computes. */
public final class DynamicNames {
  private DynamicNames() {}

  /** The labels or types of {@code $(value)}. */
  public static List<String> of(@Nullable Object value) {
    if (!(value instanceof List<?> list)) {
      return List.of(name(value));
    }
    return list.stream().map(DynamicNames::name).toList();
  }

  private static String name(@Nullable Object value) {
    if (value instanceof String name) {
      return name;
    }
    throw Errors.wrongType("A dynamic label or type needs a string or a list of strings", value);
  }
}
