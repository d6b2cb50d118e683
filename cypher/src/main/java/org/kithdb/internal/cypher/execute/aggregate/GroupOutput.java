package org.kithdb.internal.cypher.execute.aggregate;

import java.util.List;
import java.util.function.ToLongFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.kithdb.internal.cypher.ast.Expr;
import org.kithdb.internal.cypher.ast.Step;
import org.kithdb.internal.cypher.ast.Variable;
import org.kithdb.internal.cypher.execute.batch.RankBound;
import org.kithdb.internal.cypher.runtime.Evaluator;
import org.kithdb.internal.cypher.runtime.Frame;
import org.kithdb.internal.cypher.runtime.Sink;
import org.kithdb.internal.cypher.vector.BatchCompiler;
import org.kithdb.internal.cypher.vector.Columns;
import org.kithdb.internal.cypher.vector.RowLoader;
import org.kithdb.query.QueryException;

/**
 * Gives an aggregation's groups as rows. It reads no key and boxes no result for a group that the
 * operators after it are sure to drop.
 */
public final class GroupOutput {
  /** A later top-k, whose first key is one of the results. */
  public record Ranking(int result, boolean descending, ToLongFunction<Frame> rows) {}

  private final List<Variable> results;
  private final RowLoader keys;
  private final @Nullable Ranking ranking;
  private final @Nullable Evaluator having;
  private final int[] testedResults;

  /**
   * Compiles it.
   *
   * @param having the condition of the next operator, if it is a filter that reads no key
   */
  public GroupOutput(
      Step.Aggregate step,
      Columns columns,
      @Nullable Ranking ranking,
      @Nullable Expr having,
      BatchCompiler compiler) {
    results = step.defines();
    keys = columns.loader(step.keys());
    this.ranking = ranking;
    this.having = having == null ? null : compiler.expression(having);
    testedResults =
        IntStream.range(0, results.size())
            .filter(i -> having != null && having.reads().contains(results.get(i)))
            .toArray();
  }

  void give(GroupTable groups, int count, Frame frame, Sink next) {
    groups.grow(count);
    Accumulator ranked = ranking == null ? null : groups.accumulators[ranking.result()];
    long inversion = ranking != null && ranking.descending() ? -1 : 0;
    long k = ranking == null ? count : ranking.rows().applyAsLong(frame);
    long bound = ranked == null ? Long.MAX_VALUE : bound(ranked, inversion, k, count);
    for (int group = 0; group < count; group++) {
      if (ranked != null) {
        group = nextWithin(bound, ranked, inversion, group, count);
      }
      frame.budget.tick();
      if (group < count && mayPass(groups, group, frame) && !giveOne(groups, group, frame, next)) {
        return;
      }
    }
  }

  /** The worst rank that can make the top-k. */
  private static long bound(Accumulator ranked, long inversion, long k, int count) {
    if (k >= count || k > RankBound.MOST_ROWS) {
      return Long.MAX_VALUE;
    }
    var best = new RankBound((int) k);
    for (int group = 0; group < count; group++) {
      long rank = ranked.rank(group);
      if (rank != Accumulator.UNRANKED) {
        best.offer(rank ^ inversion);
      }
    }
    return best.bound();
  }

  private static int nextWithin(long bound, Accumulator ranked, long inversion, int from, int to) {
    for (int group = from; group < to; group++) {
      long rank = ranked.rank(group);
      if (rank == Accumulator.UNRANKED || (rank ^ inversion) <= bound) {
        return group;
      }
    }
    return to;
  }

  /** The filter itself raises any error. */
  private boolean mayPass(GroupTable groups, int group, Frame frame) {
    for (int i : testedResults) {
      frame.set(results.get(i), groups.accumulators[i].result(group));
    }
    try {
      return having == null || having.test(frame);
    } catch (QueryException _) {
      return true;
    }
  }

  private boolean giveOne(GroupTable groups, int group, Frame frame, Sink next) {
    keys.load(groups.index.firstRows, group, frame);
    for (int i = 0; i < results.size(); i++) {
      frame.set(results.get(i), groups.accumulators[i].result(group));
    }
    return next.accept();
  }
}
