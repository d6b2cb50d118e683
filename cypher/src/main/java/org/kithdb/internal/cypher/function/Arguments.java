package org.kithdb.internal.cypher.function;

import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.kithdb.internal.cypher.runtime.Frame;
import org.kithdb.internal.cypher.value.Values;

/** The values that a function was called with, which have the types of its signature. */
final class Arguments {
  private final @Nullable Object[] values;
  final Frame frame;

  Arguments(@Nullable Object[] values, Frame frame) {
    this.values = values;
    this.frame = frame;
  }

  boolean has(int index) {
    return index < values.length;
  }

  List<@Nullable Object> all() {
    return Arrays.asList(values);
  }

  Object get(int index) {
    return Objects.requireNonNull(values[index]);
  }

  String string(int index) {
    return (String) get(index);
  }

  long integer(int index) {
    return (Long) get(index);
  }

  double number(int index) {
    return ((Number) get(index)).doubleValue();
  }

  List<?> list(int index) {
    return (List<?>) get(index);
  }

  /** Of a node or an edge. */
  long id(int index) {
    return Values.idOf(get(index));
  }
}
