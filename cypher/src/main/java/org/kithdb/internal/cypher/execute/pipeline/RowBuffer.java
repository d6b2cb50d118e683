package org.kithdb.internal.cypher.execute.pipeline;

import org.jspecify.annotations.Nullable;
import org.kithdb.internal.cypher.execute.batch.BatchSink;
import org.kithdb.internal.cypher.execute.batch.Splittable;
import org.kithdb.internal.cypher.runtime.Frame;
import org.kithdb.internal.cypher.runtime.Tuning;
import org.kithdb.internal.cypher.vector.Batch;
import org.kithdb.internal.cypher.vector.Columns;
import org.kithdb.internal.cypher.vector.RowLoader;

/** Rows that wait to be handed out in morsels, or to be passed on in order. */
final class RowBuffer implements Splittable {
  /** Twice a long, as the columns grow by doubling. */
  private static final int CELL_BYTES = 16;

  private static final long WAVE_BYTES = 8 << 20;

  final Batch rows;
  private final Columns columns;
  private long valueBytes;

  RowBuffer(Columns columns) {
    this.columns = columns;
    rows = new Batch(columns);
  }

  @SuppressWarnings("ReferenceEquality")
  void append(Batch batch, Frame frame) {
    rows.append(batch, 0, batch.size);
    for (@Nullable Object[] column : batch.values) {
      for (int row = 0; row < batch.size; row++) {
        if (row == 0 || column[row] != column[row - 1]) {
          valueBytes += RowLoader.weigh(column[row], frame);
        }
      }
    }
  }

  /** Appends the frame's row. */
  void append(RowLoader variables, Frame frame) {
    valueBytes += variables.store(frame, rows, rows.size++);
  }

  long bytes() {
    return valueBytes + (long) CELL_BYTES * rows.size * (1 + rows.ids.length + rows.values.length);
  }

  boolean isFull(Tuning tuning) {
    return rows.size >= tuning.waveRows() || bytes() > WAVE_BYTES;
  }

  void clear() {
    rows.clear();
    valueBytes = 0;
  }

  @Override
  public long size(Frame frame) {
    return rows.size;
  }

  @Override
  public Reader reader(Frame frame, BatchSink next) {
    var slice = new Batch(columns);
    return (from, to) -> read((int) from, (int) to, slice, next);
  }

  boolean readAll(BatchSink next) {
    return read(0, rows.size, new Batch(columns), next);
  }

  /** Passes on copies of a range of its rows, by way of a batch that has the same columns. */
  boolean read(int from, int to, Batch slice, BatchSink next) {
    for (int at = from; at < to; at += Batch.FULL) {
      if (!next.accept(slice.copy(rows, at, Math.min(to, at + Batch.FULL)))) {
        return false;
      }
    }
    return true;
  }
}
