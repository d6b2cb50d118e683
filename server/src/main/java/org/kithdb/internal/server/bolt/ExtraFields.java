package org.kithdb.internal.server.bolt;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.kithdb.internal.server.neo4j.Status;

/**
 * A message's map of optional entries. A null counts as absent, and unknown entries are ignored.
 */
record ExtraFields(Map<String, @Nullable Object> entries) {

  String text(String key, String otherwise) {
    return get(key, String.class, otherwise);
  }

  long number(String key, long otherwise) {
    return get(key, Long.class, otherwise);
  }

  List<?> list(String key, List<?> otherwise) {
    return get(key, List.class, otherwise);
  }

  private <T> T get(String key, Class<T> type, T otherwise) {
    Object value = Objects.requireNonNullElse(entries.get(key), otherwise);
    if (!type.isInstance(value)) {
      throw Status.invalid("The entry " + key + " has the wrong type.");
    }
    return type.cast(value);
  }
}
