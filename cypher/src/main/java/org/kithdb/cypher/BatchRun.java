package org.kithdb.cypher;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.kithdb.ReadTx;
import org.kithdb.error.CancelledException;
import org.kithdb.error.ConstraintException;
import org.kithdb.error.KithException;
import org.kithdb.error.LimitException;
import org.kithdb.internal.cypher.batch.IncomingRows;
import org.kithdb.internal.cypher.batch.RowSpool;
import org.kithdb.query.Changes;
import org.kithdb.query.QueryException;
import org.kithdb.query.QueryResult;
import org.kithdb.query.QuerySummary;

/** One run of a statement that commits in batches: its transactions, files and counts. */
final class BatchRun implements AutoCloseable {
  final Map<String, ? extends @Nullable Object> parameters;
  final QueryOptions options;
  private final Transactions transactions;
  private final List<RowSpool> spools = new ArrayList<>();
  private Changes changes = Changes.NONE;
  private long commits;

  BatchRun(
      Transactions transactions,
      Map<String, ? extends @Nullable Object> parameters,
      QueryOptions options) {
    this.transactions = transactions;
    this.parameters = parameters;
    this.options = options;
  }

  Changes changes() {
    return changes;
  }

  RowSpool newSpool() {
    spools.add(transactions.read(tx -> new RowSpool(tx, options.memoryLimit())));
    return spools.getLast();
  }

  /** Runs a part from some rows in a transaction of its own, and keeps its result. */
  QueryResult collect(Statement part, Iterator<List<@Nullable Object>> rows) {
    return transact(part, tx -> IncomingRows.from(rows, () -> part.run(tx, parameters, options)));
  }

  /** As {@link #collect}, but its rows go to a file. */
  RowSpool spool(
      Statement part,
      Iterator<List<@Nullable Object>> rows,
      Map<String, ? extends @Nullable Object> given,
      Function<List<@Nullable Object>, List<?>> kept) {
    RowSpool spool = newSpool();
    transact(
        part,
        tx -> {
          QuerySummary summary =
              IncomingRows.from(
                  rows,
                  () ->
                      part.stream(
                          tx,
                          given,
                          options,
                          row -> {
                            spool.add(kept.apply(row.values()));
                            return true;
                          }));
          return new QueryResult(List.of(), List.of(), summary.changes(), List.of(), List.of());
        });
    return spool;
  }

  QueryResult transact(Statement part, Function<ReadTx, QueryResult> work) {
    if (!part.writes()) {
      return transactions.read(work);
    }
    QueryResult result = transactions.write(work::apply);
    changes = sum(changes, result.changes());
    commits++;
    return result;
  }

  /** The next rows, up to a batch's size. */
  static List<List<@Nullable Object>> take(Iterator<List<@Nullable Object>> rows, long most) {
    List<List<@Nullable Object>> batch = new ArrayList<>();
    while (batch.size() < most && rows.hasNext()) {
      batch.add(rows.next());
    }
    return batch;
  }

  static long requireBatchSize(@Nullable Object size) {
    if (size instanceof Long rows && rows > 0) {
      return rows;
    }
    throw new QueryException(
        QueryException.Kind.ARGUMENT,
        "InvalidArgumentValue",
        "The size of a batch must be a positive integer, not %s.".formatted(size));
  }

  /** Whether a batch failed by its own data, so that the next one may succeed. */
  static boolean isOfOneBatch(KithException failure) {
    return failure instanceof QueryException
        || failure instanceof ConstraintException
        || failure instanceof LimitException;
  }

  /** The same failure, which says what has been committed before it. */
  KithException afterCommits(KithException failure) {
    String message =
        "%s\nEarlier batches were committed, and stay: %,d."
            .formatted(failure.getMessage(), commits);
    return commits == 0
        ? failure
        : switch (failure) {
          case QueryException it ->
              new QueryException(it.kind(), it.detail(), message, it.line(), it.column());
          case ConstraintException _ -> new ConstraintException(message);
          case LimitException _ -> new LimitException(message);
          case CancelledException _ -> new CancelledException(message);
          default -> failure;
        };
  }

  static Changes sum(Changes a, Changes b) {
    return new Changes(
        a.nodesCreated() + b.nodesCreated(),
        a.nodesDeleted() + b.nodesDeleted(),
        a.edgesCreated() + b.edgesCreated(),
        a.edgesDeleted() + b.edgesDeleted(),
        a.propertiesSet() + b.propertiesSet(),
        a.labelsAdded() + b.labelsAdded(),
        a.labelsRemoved() + b.labelsRemoved(),
        a.indexesAdded() + b.indexesAdded(),
        a.indexesRemoved() + b.indexesRemoved(),
        a.constraintsAdded() + b.constraintsAdded(),
        a.constraintsRemoved() + b.constraintsRemoved());
  }

  @Override
  public void close() {
    spools.forEach(RowSpool::close);
  }
}
