package org.kithdb.internal.cypher.execute;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.kithdb.internal.cypher.ast.Variable;
import org.kithdb.internal.cypher.runtime.Frame;
import org.kithdb.internal.cypher.runtime.Sink;

/** Copies out of a frame the variables that must outlive their row, and puts them back. */
final class RowMaterializer {
  /** One row's copy. */
  static final class Row {
    private final long[] ids;
    private final @Nullable Object[] values;
    final long bytes;

    private Row(long[] ids, @Nullable Object[] values, long bytes) {
      this.ids = ids;
      this.values = values;
      this.bytes = bytes;
    }
  }

  private static final int ROW_BYTES = 96;

  private final int[] idSlots;
  private final int[] valueSlots;

  RowMaterializer(List<Variable> variables) {
    idSlots = variables.stream().filter(Variable::holdsId).mapToInt(Variable::slot).toArray();
    valueSlots = variables.stream().filter(it -> !it.holdsId()).mapToInt(Variable::slot).toArray();
  }

  /** Holds the row's bytes in the budget. A value that the row before had is counted only there. */
  @SuppressWarnings("ReferenceEquality")
  Row save(Frame frame, @Nullable Row before) {
    long[] ids = new long[idSlots.length];
    for (int i = 0; i < ids.length; i++) {
      ids[i] = frame.ids[idSlots[i]];
    }
    @Nullable Object[] values = new Object[valueSlots.length];
    long bytes = ROW_BYTES + (long) Long.BYTES * (ids.length + values.length);
    for (int i = 0; i < values.length; i++) {
      values[i] = frame.values[valueSlots[i]];
      bytes += before != null && before.values[i] == values[i] ? 0 : frame.budget.sizeOf(values[i]);
    }
    frame.budget.hold(bytes);
    return new Row(ids, values, bytes);
  }

  void restore(Row row, Frame frame) {
    frame.budget.tick();
    for (int i = 0; i < idSlots.length; i++) {
      frame.ids[idSlots[i]] = row.ids[i];
    }
    for (int i = 0; i < valueSlots.length; i++) {
      frame.values[valueSlots[i]] = row.values[i];
    }
  }

  /** Passes rows on for as long as they are wanted, and releases them all. */
  void replay(Iterable<Row> rows, Frame frame, Sink next) {
    boolean wanted = true;
    for (Row row : rows) {
      frame.budget.release(row.bytes);
      if (wanted) {
        restore(row, frame);
        wanted = next.accept();
      }
    }
  }
}
