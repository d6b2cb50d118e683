package org.kithdb.internal.binding;

import java.util.AbstractList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.RandomAccess;
import org.jspecify.annotations.Nullable;

/**
 * The result of a call.
 *
 * @param columns the columns' names
 * @param rows each row's values, in the columns' order
 */
public record Rows(List<String> columns, List<List<@Nullable Object>> rows) {
  /** No columns and no rows. */
  public static final Rows NONE = new Rows(List.of(), List.of());

  /** A view of records, whose components are the columns. */
  public static <R extends Record> Rows of(Class<R> type, List<R> records) {
    RecordShape<R> shape = RecordShape.of(type);
    List<R> indexed = records instanceof RandomAccess ? records : new ArrayList<>(records);
    return new Rows(
        shape.names(),
        new AbstractList<List<@Nullable Object>>() {
          @Override
          public List<@Nullable Object> get(int row) {
            return shape.values(indexed.get(row));
          }

          @Override
          public int size() {
            return indexed.size();
          }
        });
  }

  /** Each row by its columns' names. */
  public List<Map<String, @Nullable Object>> maps() {
    return rows.stream().map(row -> zip(columns, row)).toList();
  }

  /**
   * Each row as a record, whose components name some of the columns.
   *
   * @throws BindingException if a component has no column, or another type
   */
  public <R extends Record> List<R> as(Class<R> type) {
    RecordShape<R> shape = RecordShape.of(type);
    int[] positions = new int[shape.names().size()];
    Arrays.setAll(positions, i -> position(shape.names().get(i)));
    List<R> records = new ArrayList<>(rows.size());
    rows.forEach(row -> records.add(shape.bind(row, positions)));
    return records;
  }

  private int position(String column) {
    int position = columns.indexOf(column);
    if (position < 0) {
      throw new BindingException(
          "The result has no column %s, only %s.".formatted(column, columns));
    }
    return position;
  }

  static Map<String, @Nullable Object> zip(List<String> names, List<@Nullable Object> values) {
    Map<String, @Nullable Object> map = LinkedHashMap.newLinkedHashMap(names.size());
    for (int i = 0; i < names.size(); i++) {
      map.put(names.get(i), values.get(i));
    }
    return map;
  }
}
