package org.kithdb.internal.cypher.execute;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.kithdb.internal.cypher.ast.Variable;
import org.kithdb.internal.cypher.runtime.Frame;
import org.kithdb.internal.cypher.spill.RowBuffer;
import org.kithdb.internal.cypher.spill.SavedRow;
import org.kithdb.internal.cypher.value.Comparisons;

/** Groups by keys of any type. */
final class ValueGroups implements Groups {
  private static final long ENTRY_BYTES = 64;
  private static final int TUPLE_BYTES = 48;

  private final List<Variable> keys;
  private final RowMaterializer materializer;
  private final Frame frame;
  private final SavedRow row;
  private final RowBuffer rows;
  private Map<@Nullable Object, Integer> numbers = new HashMap<>();

  /** That of the latest search. */
  private @Nullable Object key;

  ValueGroups(List<Variable> keys, RowMaterializer materializer, Frame frame) {
    this.keys = keys;
    this.materializer = materializer;
    this.frame = frame;
    row = materializer.newRow(0, 0);
    rows = new RowBuffer(row);
  }

  @Override
  public int size() {
    return rows.size();
  }

  @Override
  public int find() {
    if (keys.isEmpty()) {
      return rows.size() == 0 ? ABSENT : 0;
    }
    key = key();
    Integer number = numbers.get(key);
    return number == null ? ABSENT : number;
  }

  @Override
  public long bytesToAdd() {
    materializer.save(frame, row);
    long bytes = ENTRY_BYTES + rows.rowBytes();
    if (keys.size() > 1) {
      bytes += TUPLE_BYTES + 3L * rows.rowBytes();
    }
    for (Object value : row.values) {
      bytes += frame.budget.sizeOf(value);
    }
    return bytes;
  }

  @Override
  public int add() {
    numbers.put(key, rows.size());
    rows.add(row);
    return rows.size() - 1;
  }

  private @Nullable Object key() {
    if (keys.size() == 1) {
      return Comparisons.groupingKey(frame.get(keys.getFirst()));
    }
    @Nullable Object[] parts = new Object[keys.size()];
    for (int i = 0; i < parts.length; i++) {
      parts[i] = Comparisons.groupingKey(frame.get(keys.get(i)));
    }
    return new Tuple(parts);
  }

  @Override
  public void restore(int group) {
    rows.get(group, row);
    materializer.restore(row, frame);
  }

  @Override
  public void clear() {
    rows.clear();
    numbers = new HashMap<>();
  }

  /** A list's hash would give pairs of small numbers, such as rows, only a few values. */
  private static final class Tuple {
    private static final int GOLDEN_RATIO = 0x9E3779B9;

    private final @Nullable Object[] parts;

    Tuple(@Nullable Object[] parts) {
      this.parts = parts;
    }

    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Tuple that && Arrays.equals(parts, that.parts);
    }

    @Override
    public int hashCode() {
      int hash = 0;
      for (Object part : parts) {
        hash = hash * GOLDEN_RATIO + Objects.hashCode(part);
      }
      return hash;
    }
  }
}
