package org.kithdb.cypher;

import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.kithdb.internal.cypher.ast.Bound;
import org.kithdb.internal.cypher.runtime.Frame;
import org.kithdb.internal.cypher.runtime.Sink;
import org.kithdb.internal.cypher.value.Boundary;
import org.kithdb.query.QueryResult;
import org.kithdb.query.QuerySummary;
import org.kithdb.query.Row;

/** Copies the rows of one run out of its frame, and hands them to their receiver. */
final class Output {
  private static final int ROW_BYTES = 64;

  private final Predicate<? super Row> receiver;
  private final boolean keepsRows;
  private final boolean mayStop;
  private boolean wanted = true;

  private Output(Predicate<? super Row> receiver, boolean keepsRows, boolean mayStop) {
    this.receiver = receiver;
    this.keepsRows = keepsRows;
    this.mayStop = mayStop;
  }

  /** Every row counts against the statement's memory until the statement ends. */
  static Output collecting(List<List<@Nullable Object>> rows) {
    return new Output(row -> rows.add(row.values()), true, false);
  }

  /**
   * A row counts only while the receiver has it. {@code mayStop} is whether the statement may end
   * as soon as the receiver wants no more.
   */
  static Output streaming(Predicate<? super Row> receiver, boolean mayStop) {
    return new Output(receiver, false, mayStop);
  }

  /** The end of a query's pipeline. */
  Sink sink(Bound query, Frame frame) {
    return Sink.last(() -> query.outputs().isEmpty() || accept(query, frame));
  }

  /** Hands over rows that are made already. */
  QuerySummary acceptAll(QueryResult result) {
    for (int i = 0; wanted && i < result.rows().size(); i++) {
      wanted = receiver.test(new Row(result.columns(), result.rows().get(i)));
    }
    return result.summary();
  }

  private boolean accept(Bound query, Frame frame) {
    if (wanted) {
      frame.budget.tick();
      long before = frame.budget.held();
      Row row = copy(query, frame);
      long bytes = frame.budget.held() - before;
      wanted = receiver.test(row);
      if (!keepsRows) {
        frame.budget.release(bytes);
      }
    }
    return wanted || !mayStop;
  }

  private static Row copy(Bound query, Frame frame) {
    frame.budget.hold(ROW_BYTES);
    @Nullable Object[] values = new Object[query.outputs().size()];
    for (int i = 0; i < values.length; i++) {
      values[i] = Boundary.out(frame.get(query.outputs().get(i)), frame);
    }
    return new Row(
        query.columns(), Collections.<@Nullable Object>unmodifiableList(Arrays.asList(values)));
  }
}
