package org.kithdb.internal.cypher.execute.batch;

import java.util.Arrays;
import org.kithdb.internal.cypher.runtime.Frame;
import org.kithdb.internal.cypher.vector.Batch;
import org.kithdb.internal.cypher.vector.Columns;
import org.kithdb.internal.cypher.vector.Input;
import org.kithdb.internal.cypher.vector.Vector;
import org.kithdb.internal.cypher.vector.VectorType;
import org.kithdb.query.QueryException;

/**
 * The number of each row's matches of a pattern: a semi-join, an anti-join, or COUNT { }.
 *
 * @param existenceOnly whether it should give up on a batch that has many matches, for which it is
 *     cheaper to stop at each row's first
 */
public record MatchCounts(Correlation match, boolean existenceOnly) implements Input {
  private static final int MOST_MATCHES_PER_ROW = 16;

  @Override
  public VectorType type() {
    return VectorType.INTEGER;
  }

  @Override
  public Reader open(Frame frame) {
    int originColumn = match.inner().of(Columns.ORIGIN);
    int weightColumn = match.inner().of(Columns.WEIGHT);
    return new Reader() {
      private BatchSink start = match.open(frame, this::count);
      private long[] counts = {};
      private long allowed;

      @Override
      public boolean read(Batch batch, Vector into) {
        counts = into.reset(VectorType.INTEGER, batch.size);
        Arrays.fill(counts, 0, batch.size, 0);
        allowed = existenceOnly ? Batch.FULL + MOST_MATCHES_PER_ROW * batch.size : Long.MAX_VALUE;
        try {
          return start.accept(batch);
        } catch (QueryException _) {
          // The closures raise it, if they would run the subquery for that row at all.
          start = match.open(frame, this::count);
          return false;
        }
      }

      private boolean count(Batch matches) {
        long[] origins = matches.column(originColumn);
        for (int row = 0; row < matches.size; row++) {
          int origin = (int) origins[row];
          long weight = weightColumn < 0 ? 1 : matches.column(weightColumn)[row];
          counts[origin] = Weights.add(counts[origin], weight);
        }
        allowed -= matches.size;
        return allowed >= 0;
      }
    };
  }
}
