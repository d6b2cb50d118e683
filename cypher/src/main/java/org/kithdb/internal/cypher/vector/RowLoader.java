package org.kithdb.internal.cypher.vector;

import java.util.ArrayList;
import java.util.List;
import org.agrona.collections.IntArrayList;
import org.jspecify.annotations.Nullable;
import org.kithdb.internal.cypher.ast.Variable;
import org.kithdb.internal.cypher.runtime.Evaluator;
import org.kithdb.internal.cypher.runtime.Frame;
import org.kithdb.internal.cypher.runtime.SizedList;
import org.kithdb.internal.cypher.value.Range;

/** Moves some variables between a batch's row and the frame, where closures read them. */
public final class RowLoader {
  static final class Builder {
    private final IntArrayList ids = new IntArrayList();
    private final IntArrayList values = new IntArrayList();
    private final IntArrayList computed = new IntArrayList();
    private final List<Evaluator> evaluators = new ArrayList<>();

    void copy(Variable variable, int column) {
      IntArrayList pairs = variable.holdsId() ? ids : values;
      pairs.addInt(column);
      pairs.addInt(variable.slot());
    }

    void compute(Variable variable, Evaluator evaluator) {
      computed.addInt(variable.slot());
      evaluators.add(evaluator);
    }

    RowLoader build() {
      return new RowLoader(this);
    }
  }

  /** Pairs of a column and a slot. */
  private final int[] ids;

  private final int[] values;
  private final int[] computedSlots;
  private final Evaluator[] evaluators;

  private RowLoader(Builder parts) {
    ids = parts.ids.toIntArray();
    values = parts.values.toIntArray();
    computedSlots = parts.computed.toIntArray();
    evaluators = parts.evaluators.toArray(Evaluator[]::new);
  }

  /** Whether it reads no column, so that all rows load alike. */
  public boolean isUniform() {
    return ids.length == 0 && values.length == 0;
  }

  public void load(Batch batch, int row, Frame frame) {
    for (int i = 0; i < ids.length; i += 2) {
      frame.ids[ids[i + 1]] = batch.column(ids[i])[row];
    }
    for (int i = 0; i < values.length; i += 2) {
      frame.values[values[i + 1]] = batch.values[values[i]][row];
    }
    long bytes = 0;
    for (int i = 0; i < evaluators.length; i++) {
      Object value = evaluators[i].eval(frame);
      frame.values[computedSlots[i]] = value;
      // Many large values in one row must not pass the limit together.
      if (value instanceof String || value instanceof SizedList) {
        bytes += frame.budget.sizeOf(value);
        frame.budget.require(bytes);
      }
    }
  }

  /**
   * The reverse of {@link #load}. Returns about how many bytes the values take, apart from any that
   * the row before has too.
   */
  @SuppressWarnings("ReferenceEquality")
  public long store(Frame frame, Batch batch, int row) {
    for (int i = 0; i < ids.length; i += 2) {
      batch.column(ids[i], row + 1)[row] = frame.ids[ids[i + 1]];
    }
    long bytes = 0;
    for (int i = 0; i < values.length; i += 2) {
      @Nullable Object[] column = batch.valueColumn(values[i], row + 1);
      column[row] = frame.values[values[i + 1]];
      bytes += row > 0 && column[row - 1] == column[row] ? 0 : weigh(column[row], frame);
    }
    return bytes;
  }

  /** A range is as small however long it is. */
  public static long weigh(@Nullable Object value, Frame frame) {
    return value instanceof Range ? 0 : frame.budget.sizeOf(value);
  }
}
