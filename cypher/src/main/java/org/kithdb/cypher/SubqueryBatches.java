package org.kithdb.cypher;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.kithdb.error.KithException;
import org.kithdb.internal.cypher.ast.Clause;
import org.kithdb.internal.cypher.batch.RowSpool;

/**
 * <code>CALL { } IN TRANSACTIONS</code>.
 *
 * @param size returns the number of rows in a batch
 * @param batch runs the subquery for some rows, and returns each one's number before its results
 * @param results how many columns the subquery returns
 */
record SubqueryBatches(Clause.InTransactions clause, Statement size, Statement batch, int results)
    implements BatchedPart {
  @Override
  public void run(BatchRun run, Iterator<List<@Nullable Object>> rows, @Nullable RowSpool out) {
    long most =
        BatchRun.requireBatchSize(
            run.collect(size, Collections.emptyIterator()).rows().getFirst().getFirst());
    boolean isBroken = false;
    for (long number = 1; rows.hasNext() && !(isBroken && out == null); number++) {
      List<List<@Nullable Object>> given = BatchRun.take(rows, most);
      List<List<@Nullable Object>> returned = null;
      String error = null;
      try {
        returned = isBroken ? null : run.collect(batch, given.iterator()).rows();
      } catch (KithException failure) {
        if (clause.onError() == Clause.OnError.FAIL || !BatchRun.isOfOneBatch(failure)) {
          throw failure;
        }
        error = failure.getMessage();
      }
      if (out != null) {
        give(given, returned, status(!isBroken, number, error), out);
      }
      isBroken |= error != null && clause.onError() == Clause.OnError.BREAK;
    }
  }

  /** The rows of a batch that was not committed go on, with nulls. */
  private void give(
      List<List<@Nullable Object>> given,
      @Nullable List<List<@Nullable Object>> returned,
      Map<String, @Nullable Object> status,
      RowSpool out) {
    if (returned == null || results == 0) {
      for (List<@Nullable Object> row : given) {
        out.add(join(row, Collections.<@Nullable Object>nCopies(results, null), status));
      }
      return;
    }
    for (List<@Nullable Object> row : returned) {
      int number = Math.toIntExact((Long) requireNonNull(row.getFirst()));
      out.add(join(given.get(number), row.subList(1, row.size()), status));
    }
  }

  private List<@Nullable Object> join(
      List<@Nullable Object> row, List<@Nullable Object> more, Object status) {
    List<@Nullable Object> joined = new ArrayList<>(row);
    joined.addAll(more);
    if (clause.status() != null) {
      joined.add(status);
    }
    return joined;
  }

  private static Map<String, @Nullable Object> status(
      boolean started, long number, @Nullable String error) {
    Map<String, @Nullable Object> status = new LinkedHashMap<>();
    status.put("started", started);
    status.put("committed", started && error == null);
    status.put("transactionId", started ? "batch-" + number : null);
    status.put("errorMessage", error);
    return status;
  }
}
