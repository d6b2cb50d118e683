package org.kithdb.internal.cypher.execute.batch;

import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;
import org.kithdb.internal.cypher.ast.Expr;
import org.kithdb.internal.cypher.ast.Step;
import org.kithdb.internal.cypher.plan.Operator;
import org.kithdb.internal.cypher.plan.TopKCutoff;
import org.kithdb.internal.cypher.runtime.Frame;
import org.kithdb.internal.cypher.vector.Batch;
import org.kithdb.internal.cypher.vector.BatchCompiler;
import org.kithdb.internal.cypher.vector.Bits;
import org.kithdb.internal.cypher.vector.Columns;
import org.kithdb.internal.cypher.vector.Vector;
import org.kithdb.internal.cypher.vector.VectorExpression;
import org.kithdb.internal.cypher.vector.VectorType;
import org.kithdb.internal.store.BlobText;

/**
 * Drops rows that a later top-k would drop, by its first key alone. Ties and nulls are left to the
 * top-k. A rank is inverted for a descending key, so the least is always the best.
 */
public final class TopKFilters {
  private TopKFilters() {}

  /** Goes by the cutoff that the top-k has published. */
  static BatchStage within(TopKCutoff cutoff, Columns columns, BatchCompiler compiler) {
    var key =
        new VectorExpression(new Expr.Lookup(cutoff.owner(), cutoff.key()), columns, compiler);
    long inversion = cutoff.descending() ? -1 : 0;
    return new Filter(
        frame -> {
          VectorExpression.Run keys = key.open(frame);
          return (batch, kept) -> {
            Object worst = frame.cutoff(cutoff.owner());
            VectorType type = VectorType.of(worst);
            Vector values = type == null || !type.isRanked() ? null : keys.evaluate(batch);
            if (worst == null || values == null || values.type != type) {
              return batch.size;
            }
            long bound = type.order(type.unbox(worst)) ^ inversion;
            return noWorse(
                rank(values, batch.size, inversion, frame), values, bound, batch.size, kept);
          };
        },
        columns);
  }

  /**
   * Keeps a bound of its own, just before a top-k that runs once, and publishes it as the cutoff.
   * The top-k itself cannot, on the other threads.
   */
  public static BatchStage best(
      Operator.Sort top, ToLongFunction<Frame> rows, Columns columns, BatchCompiler compiler) {
    Step.SortKey first = top.keys().getFirst();
    var key = new VectorExpression(first.value(), columns, compiler);
    return new Filter(
        frame -> {
          long k = rows.applyAsLong(frame);
          return k > RankBound.MOST_ROWS
              ? (batch, _) -> batch.size
              : new Best(key.open(frame), first.descending(), (int) k, top.cutoff(), frame);
        },
        columns);
  }

  private static final class Best implements Filter.Selector {
    private final VectorExpression.Run keys;
    private final long inversion;
    private final RankBound best;
    private final @Nullable TopKCutoff cutoff;
    private final Frame frame;
    private @Nullable VectorType type;

    Best(
        VectorExpression.Run keys,
        boolean descending,
        int k,
        @Nullable TopKCutoff cutoff,
        Frame frame) {
      this.keys = keys;
      inversion = descending ? -1 : 0;
      best = new RankBound(k);
      this.cutoff = cutoff;
      this.frame = frame;
    }

    @Override
    public int select(Batch batch, int[] kept) {
      Vector values = keys.evaluate(batch);
      if (values == null || values.type == VectorType.ID || (type != null && values.type != type)) {
        return batch.size;
      }
      type = values.type;
      long[] ranks = rank(values, batch.size, inversion, frame);
      long bound = best.bound();
      for (int row = 0; row < batch.size; row++) {
        if (ranks[row] < bound && !values.nulls[row]) {
          best.offer(ranks[row]);
          bound = best.bound();
        }
      }
      if (cutoff != null && bound != Long.MAX_VALUE && values.type.isRanked()) {
        frame.setCutoff(cutoff.owner(), values.type.fromRank(bound ^ inversion));
      }
      return noWorse(ranks, values, bound, batch.size, kept);
    }
  }

  /** Replaces a vector's values by their ranks. */
  private static long[] rank(Vector vector, int rows, long inversion, Frame frame) {
    long[] values = vector.values;
    BlobText text = frame.graph.text();
    for (int row = 0; vector.type == VectorType.TEXT && row < rows; row++) {
      values[row] = text.prefix(values[row]);
    }
    for (int row = 0; vector.type == VectorType.FLOAT && row < rows; row++) {
      values[row] = VectorType.FLOAT.order(values[row]);
    }
    for (int row = 0; row < rows; row++) {
      values[row] ^= inversion;
    }
    return values;
  }

  private static int noWorse(long[] ranks, Vector vector, long bound, int rows, int[] kept) {
    for (int row = 0; vector.mayHaveNulls && row < rows; row++) {
      ranks[row] = vector.nulls[row] ? Long.MIN_VALUE : ranks[row];
    }
    int count = 0;
    for (int row = 0; row < rows; row++) {
      kept[count] = row;
      count += (int) Bits.isAtMost(ranks[row], bound);
    }
    return count;
  }
}
