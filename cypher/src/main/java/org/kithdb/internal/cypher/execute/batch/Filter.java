package org.kithdb.internal.cypher.execute.batch;

import java.util.function.Function;
import org.kithdb.internal.cypher.runtime.Frame;
import org.kithdb.internal.cypher.vector.Batch;
import org.kithdb.internal.cypher.vector.Columns;

/** Drops the rows of a batch that a selector does not keep. */
public record Filter(Function<Frame, Selector> selectors, Columns columns) implements BatchStage {
  /** Writes the numbers of the rows that pass into {@code kept}, and returns how many. */
  @FunctionalInterface
  public interface Selector {
    int select(Batch batch, int[] kept);
  }

  private static final int[] NO_ROWS = {};

  @Override
  public BatchSink open(Frame frame, BatchSink next) {
    Selector selector = selectors.apply(frame);
    return new BatchSink() {
      private int[] kept = NO_ROWS;

      @Override
      public boolean accept(Batch batch) {
        assert batch.size > 0 : "an empty batch is never passed on";
        if (kept.length < batch.size) {
          kept = new int[Math.max(batch.size, 2 * kept.length)];
        }
        columns.keep(batch, kept, selector.select(batch, kept));
        return batch.size == 0 || next.accept(batch);
      }
    };
  }
}
