package org.kithdb.internal.index;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.kithdb.internal.value.ValueKind;
import org.kithdb.internal.value.Values;
import org.kithdb.schema.PropertyType;

/** Tells whether stored values are of a {@link PropertyType}. */
final class ValueTypes {
  private ValueTypes() {}

  /** An empty list is of every type of list. */
  static boolean isOf(PropertyType type, Object value) {
    List<?> members = Values.asList(value);
    return members == null
        ? type.allows(scalarOf(value))
        : type.listTypes().stream()
            .anyMatch(scalar -> members.stream().allMatch(it -> scalar.equals(scalarOf(it))));
  }

  private static String scalarOf(@Nullable Object value) {
    return switch (ValueKind.of(value)) {
      case BOOLEAN -> "BOOLEAN";
      case STRING -> "STRING";
      case INT, LONG -> "INTEGER";
      case DOUBLE -> "FLOAT";
      case DATE -> "DATE";
      case LOCAL_TIME -> "LOCAL TIME";
      case TIME -> "ZONED TIME";
      case LOCAL_DATETIME -> "LOCAL DATETIME";
      case INSTANT, ZONED_DATETIME -> "ZONED DATETIME";
      case DURATION -> "DURATION";
      case POINT -> "POINT";
      case LIST, BYTES, VECTOR -> "LIST";
      case null -> "NULL";
    };
  }
}
