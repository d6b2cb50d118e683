package org.kithdb.client;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.kithdb.internal.binding.Rows;

/** What a procedure returned. */
public final class CallResult {
  private final Rows rows;

  CallResult(Rows rows) {
    this.rows = rows;
  }

  /** The columns' names. */
  public List<String> columns() {
    return rows.columns();
  }

  /** Each row's values, in the columns' order. */
  public List<List<@Nullable Object>> rows() {
    return rows.rows();
  }

  /** Each row by its columns' names. */
  public List<Map<String, @Nullable Object>> maps() {
    return rows.maps();
  }

  /**
   * Each row as a record, whose components name some of the columns.
   *
   * @throws IllegalArgumentException if a component has no column, or another type
   */
  public <R extends Record> List<R> as(Class<R> type) {
    return rows.as(type);
  }

  @Override
  public String toString() {
    return maps().toString();
  }
}
