package org.kithdb.query;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One row of a result. It stays readable after its transaction.
 *
 * @param columns the columns' names
 * @param values in the columns' order, of the types that {@link QueryResult} lists
 */
public record Row(List<String> columns, List<@Nullable Object> values) {
  /** One column's value. */
  public @Nullable Object get(String column) {
    return values.get(position(columns, column));
  }

  static int position(List<String> columns, String name) {
    int position = columns.indexOf(name);
    if (position < 0) {
      throw new IllegalArgumentException(
          "The result has no column %s, only %s.".formatted(name, columns));
    }
    return position;
  }
}
