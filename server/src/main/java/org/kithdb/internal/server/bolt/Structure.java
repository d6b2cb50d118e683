package org.kithdb.internal.server.bolt;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.kithdb.internal.server.neo4j.Status;

/** A tag and its fields: a message, or a value that PackStream has no marker for. */
record Structure(int tag, List<? extends @Nullable Object> fields) {
  static Structure of(int tag, Object... fields) {
    return new Structure(tag, List.of(fields));
  }

  Structure requireFields(int count) {
    if (fields.size() != count) {
      throw Status.invalid(
          "The structure 0x%02X takes %s fields, not %s.".formatted(tag, count, fields.size()));
    }
    return this;
  }

  long number(int field) {
    return get(field, Long.class);
  }

  double real(int field) {
    return get(field, Double.class);
  }

  String text(int field) {
    return get(field, String.class);
  }

  @SuppressWarnings("unchecked") // PackReader's maps have strings for keys.
  <V extends @Nullable Object> Map<String, V> map(int field) {
    return (Map<String, V>) get(field, Map.class);
  }

  <T> List<T> list(int field, Class<T> type) {
    List<?> members = get(field, List.class);
    return members.stream().map(member -> cast(member, type, field)).toList();
  }

  private <T> T get(int field, Class<T> type) {
    return cast(fields.get(field), type, field);
  }

  private <T> T cast(@Nullable Object value, Class<T> type, int field) {
    if (value == null || !type.isInstance(value)) {
      throw Status.invalid(
          "Field %s of the structure 0x%02X has the wrong type.".formatted(field + 1, tag));
    }
    return type.cast(value);
  }
}
