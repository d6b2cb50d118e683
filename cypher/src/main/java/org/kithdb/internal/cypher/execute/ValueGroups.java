package org.kithdb.internal.cypher.execute;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.kithdb.internal.cypher.ast.Variable;
import org.kithdb.internal.cypher.runtime.Frame;
import org.kithdb.internal.cypher.value.Comparisons;

/** Groups by keys of any type. */
final class ValueGroups implements Groups {
  private static final int ENTRY_BYTES = 96;

  private final List<Variable> keys;
  private final RowMaterializer materializer;
  private final Frame frame;
  private final List<RowMaterializer.Row> rows = new ArrayList<>();
  private Map<@Nullable Object, Integer> numbers = new HashMap<>();
  private long held;

  ValueGroups(List<Variable> keys, RowMaterializer materializer, Frame frame) {
    this.keys = keys;
    this.materializer = materializer;
    this.frame = frame;
  }

  @Override
  public int size() {
    return rows.size();
  }

  @Override
  public int find() {
    if (keys.isEmpty() && !rows.isEmpty()) {
      return 0;
    }
    Object key = key();
    Integer number = numbers.get(key);
    if (number != null) {
      return number;
    }
    numbers.put(key, rows.size());
    rows.add(materializer.save(frame, null));
    frame.budget.hold(ENTRY_BYTES);
    held += ENTRY_BYTES + rows.getLast().bytes;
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
    materializer.restore(rows.get(group), frame);
  }

  @Override
  public void clear() {
    rows.clear();
    numbers = new HashMap<>();
    frame.budget.release(held);
    held = 0;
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
