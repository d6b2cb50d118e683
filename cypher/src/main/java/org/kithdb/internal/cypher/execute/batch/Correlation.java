package org.kithdb.internal.cypher.execute.batch;

import java.util.List;
import org.kithdb.internal.cypher.runtime.Frame;
import org.kithdb.internal.cypher.vector.Batch;
import org.kithdb.internal.cypher.vector.Columns;

/**
 * An inner pipeline that runs for all rows of an outer batch at once. Its rows keep the outer
 * order, and each has the number of its outer row as its {@link Columns#ORIGIN}.
 *
 * @param outer the outer columns, of which those that the pipeline reads are passed on
 * @param inner the columns at the pipeline's end
 */
public record Correlation(Columns outer, BatchStage pipeline, Columns inner) {
  /** The columns that the inner pipeline starts with. */
  public static Columns seed(Columns outer) {
    return outer.then(List.of(Columns.ORIGIN));
  }

  /** Takes outer batches, which it leaves as they are. */
  BatchSink open(Frame frame, BatchSink results) {
    BatchSink start = pipeline.open(frame, results);
    var seed = new Batch(outer.keptIdCount() + 1, outer.keptValueCount());
    return in -> {
      outer.passAll(in, seed);
      long[] origins = seed.column(outer.keptIdCount(), in.size);
      for (int row = 0; row < in.size; row++) {
        origins[row] = row;
      }
      return start.accept(seed);
    };
  }
}
