package org.kithdb.internal.cypher.execute.batch;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.LongPredicate;
import org.jspecify.annotations.Nullable;
import org.kithdb.internal.catalog.StoredProperty;
import org.kithdb.internal.cypher.ast.BinaryOp;
import org.kithdb.internal.cypher.graph.Name;
import org.kithdb.internal.cypher.plan.Comparison;
import org.kithdb.internal.cypher.plan.IndexQuery;
import org.kithdb.internal.cypher.plan.TopKCutoff;
import org.kithdb.internal.cypher.runtime.Compiler;
import org.kithdb.internal.cypher.runtime.Frame;
import org.kithdb.internal.cypher.value.Comparisons;
import org.kithdb.internal.cypher.value.Values;
import org.kithdb.internal.cypher.vector.Batch;
import org.kithdb.internal.cypher.vector.Columns;
import org.kithdb.internal.cypher.vector.Operand;
import org.kithdb.internal.index.IndexCursor;
import org.kithdb.internal.index.IndexRange;
import org.kithdb.query.QueryException;

/**
 * Reads at least the entries that an {@link IndexQuery} selects. Where a value fails, or is one
 * that the index cannot go by, it reads more and leaves the rest to the filters.
 */
final class IndexReader {
  /** Small chunks let a top-k tighten its cutoff often. */
  static final int CHUNK = 16;

  private static final int RANGE_BYTES = 160;

  private final IndexQuery query;
  private final List<Operand> leading;
  private final @Nullable Operand min;
  private final @Nullable Operand max;
  private final @Nullable Operand prefix;
  private final @Nullable Name<StoredProperty> sortKey;

  IndexReader(IndexQuery query, Columns columns, Compiler compiler) {
    this.query = query;
    leading =
        query.leading().stream().map(it -> Operand.of(it.value(), columns, compiler)).toList();
    min = query.min() == null ? null : Operand.of(query.min().value(), columns, compiler);
    max = query.max() == null ? null : Operand.of(query.max().value(), columns, compiler);
    prefix = query.prefix() == null ? null : Operand.of(query.prefix(), columns, compiler);
    sortKey = query.cutoff() == null ? null : Name.key(query.cutoff().key());
  }

  /** How a reading ended. */
  enum End {
    EXHAUSTED,
    CUT_OFF,
    UNWANTED
  }

  /** Gives each id once, for as long as {@code taker} wants more. */
  End read(Batch in, int row, Frame frame, LongPredicate taker) {
    TopKCutoff cutoff = query.cutoff();
    long[] ids = new long[CHUNK];
    for (IndexRange range : ranges(in, row, frame)) {
      IndexCursor cursor =
          frame.graph.tx.seek(query.index(), range, cutoff != null && cutoff.descending());
      for (int found = CHUNK; found == CHUNK; ) {
        frame.budget.tick();
        found = frame.graph.tx.fetch(cursor, ids);
        for (int i = 0; i < found; i++) {
          if (!taker.test(ids[i])) {
            return End.UNWANTED;
          }
        }
        if (found > 0 && range.fixed() == leading.size() && isPastCutoff(ids[found - 1], frame)) {
          return End.CUT_OFF;
        }
      }
    }
    return End.EXHAUSTED;
  }

  private boolean isPastCutoff(long id, Frame frame) {
    TopKCutoff cutoff = query.cutoff();
    if (cutoff == null || sortKey == null || frame.cutoff(cutoff.owner()) == null) {
      return false;
    }
    int order = Comparisons.order(frame.graph.property(id, sortKey), frame.cutoff(cutoff.owner()));
    return cutoff.descending() ? order < 0 : order > 0;
  }

  private List<IndexRange> ranges(Batch in, int row, Frame frame) {
    List<@Nullable Object> values = new ArrayList<>();
    int choice = -1;
    for (int i = 0; i < leading.size(); i++) {
      Object value = leading.get(i).tryEval(in, row, frame);
      if (value instanceof QueryException) {
        return List.of(IndexRange.equal(List.of()));
      }
      values.add(value);
      choice = query.leading().get(i).operator() == BinaryOp.IN ? i : choice;
    }
    if (choice < 0) {
      return range(values, in, row, frame);
    }
    Object choices = values.get(choice);
    List<IndexRange> ranges = new ArrayList<>();
    Set<@Nullable Object> seen = new HashSet<>();
    for (Object value : choices == null ? List.of() : Values.asList(choices)) {
      frame.budget.tick();
      frame.budget.require((long) RANGE_BYTES * seen.size());
      if (seen.add(Comparisons.groupingKey(value))) {
        values.set(choice, value);
        ranges.addAll(range(values, in, row, frame));
      }
    }
    return ranges;
  }

  /** One range, or none if a bound is null. */
  private List<IndexRange> range(List<@Nullable Object> values, Batch in, int row, Frame frame) {
    if (prefix != null) {
      return switch (prefix.tryEval(in, row, frame)) {
        case String text -> List.of(IndexRange.startingWith(values, text));
        case QueryException _ -> List.of(IndexRange.equal(values));
        case null, default -> List.of();
      };
    }
    Object low = min == null ? null : min.tryEval(in, row, frame);
    Object high = max == null ? null : max.tryEval(in, row, frame);
    if ((min == null && max == null) || isUnusable(low) || isUnusable(high)) {
      return List.of(IndexRange.equal(values));
    }
    return (min != null && low == null) || (max != null && high == null)
        ? List.of()
        : List.of(
            IndexRange.between(
                values, low, isIncluded(query.min()), high, isIncluded(query.max())));
  }

  private static boolean isUnusable(@Nullable Object bound) {
    return bound instanceof QueryException || bound instanceof List;
  }

  private static boolean isIncluded(@Nullable Comparison bound) {
    return bound != null
        && (bound.operator() == BinaryOp.AT_LEAST || bound.operator() == BinaryOp.AT_MOST);
  }
}
