package org.kithdb.internal.cypher.execute.pipeline;

import java.util.List;
import org.kithdb.internal.cypher.execute.batch.BatchSink;
import org.kithdb.internal.cypher.runtime.Frame;
import org.kithdb.internal.cypher.runtime.Tuning;
import org.kithdb.internal.cypher.vector.Batch;
import org.kithdb.internal.cypher.vector.Columns;

/** Passes rows on to a sink that only one thread may use, in their order. */
public record Gather(Columns columns, BatchSink next) implements Target<Gather.Rows> {
  /** Where a wave gives more, most of the time is the sink's, and other threads cannot help. */
  private static final long MOST_BYTES = 16 << 20;

  /** One thread's rows. */
  public static final class Rows implements Part {
    private final RowBuffer buffer;
    private final Frame frame;
    private long held;

    private Rows(Columns columns, Frame frame) {
      buffer = new RowBuffer(columns);
      this.frame = frame;
    }

    @Override
    public boolean accept(Batch batch) {
      buffer.append(batch, frame);
      long before = held;
      held = buffer.bytes();
      return held <= MOST_BYTES && frame.budget.tryHold(held - before);
    }

    @Override
    public int size() {
      return buffer.rows.size;
    }
  }

  @Override
  public boolean accept(Batch batch) {
    return next.accept(batch);
  }

  /** Waves grow with what has been done, so little is wasted once the sink wants no more. */
  @Override
  public long wave(long done, Tuning tuning) {
    return Math.clamp(8 * done, Math.min(Batch.FULL, tuning.waveRows()), 4L * tuning.waveRows());
  }

  @Override
  public Rows newPart(Frame fork) {
    return new Rows(columns, fork);
  }

  @Override
  public boolean hasRoomFor(List<Rows> parts) {
    return true;
  }

  @Override
  public boolean mergeRepeatsWork() {
    return false;
  }

  @Override
  public boolean merge(List<Rows> parts, List<Piece<Rows>> pieces) {
    var slice = new Batch(columns);
    for (Piece<Rows> piece : pieces) {
      if (!piece.part().buffer.read(piece.from(), piece.to(), slice, next)) {
        return false;
      }
    }
    return true;
  }
}
