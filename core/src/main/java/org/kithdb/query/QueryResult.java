package org.kithdb.query;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * All that a query returned. It stays readable after its transaction.
 *
 * <p>A value is null, a {@code Boolean}, {@code Long}, {@code Double}, {@code String}, {@code List}
 * or {@code Map}, a {@link NodeValue}, {@link EdgeValue} or {@link PathValue}, or a date, time or
 * duration.
 *
 * @param columns the columns' names
 * @param rows each row's values, in the columns' order
 * @param changes what the query wrote
 * @param plan its operators in the order that rows pass them, after EXPLAIN or PROFILE; else empty
 * @param warnings what looks like a mistake, such as a label that no node has
 */
public record QueryResult(
    List<String> columns,
    List<List<@Nullable Object>> rows,
    Changes changes,
    List<PlanStep> plan,
    List<String> warnings) {
  /** One column's values. */
  public List<@Nullable Object> column(String name) {
    int position = Row.position(columns, name);
    return rows.stream().<@Nullable Object>map(row -> row.get(position)).toList();
  }

  /** All but the rows. */
  public QuerySummary summary() {
    return new QuerySummary(columns, changes, plan, warnings);
  }
}
