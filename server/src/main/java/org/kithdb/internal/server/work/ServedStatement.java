package org.kithdb.internal.server.work;

import java.lang.ref.Reference;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.kithdb.ReadTx;
import org.kithdb.cypher.QueryOptions;
import org.kithdb.cypher.Statement;
import org.kithdb.cypher.Transactions;
import org.kithdb.error.StorageException;
import org.kithdb.internal.graph.GraphReader;
import org.kithdb.internal.server.spi.Limits;
import org.kithdb.query.QueryResult;
import org.kithdb.query.QuerySummary;
import org.kithdb.query.Row;

/** A checked statement, and how long it has lately taken. */
public final class ServedStatement {
  private final Statement statement;
  private final LatencyEstimate latency = new LatencyEstimate();

  /** Keeps the plugins' class loader open for as long as a call can reach this. */
  private final Object origin;

  ServedStatement(Statement statement, Object origin) {
    this.statement = statement;
    this.origin = origin;
  }

  /** The work of running it. Each try gets a new writer from {@code writers}. */
  public <T> Work<T> work(
      Map<String, ? extends @Nullable Object> parameters,
      Limits limits,
      Function<StatementRun, ResultWriter<T>> writers) {
    QueryOptions options = QueryOptions.defaults().withMemoryLimit(limits.queryBytes());
    Function<Transactions, Work<T>> batches =
        transactions -> {
          QueryResult result = statement.run(transactions, parameters, options);
          return new Work<>(
              ServedCypher.NAME,
              false,
              latency,
              encoding(limits, writers, (_, rows) -> replay(result, rows)));
        };
    return new Work<>(
        ServedCypher.NAME,
        statement.writes(),
        latency,
        encoding(limits, writers, (tx, rows) -> statement.stream(tx, parameters, options, rows)),
        statement.commitsInBatches() ? batches : null);
  }

  private static QuerySummary replay(QueryResult result, Predicate<Row> receiver) {
    for (List<@Nullable Object> values : result.rows()) {
      if (!receiver.test(new Row(result.columns(), values))) {
        break;
      }
    }
    return result.summary();
  }

  private <T> BiFunction<ReadTx, Execution, T> encoding(
      Limits limits,
      Function<StatementRun, ResultWriter<T>> writers,
      BiFunction<ReadTx, Predicate<Row>, QuerySummary> rows) {
    return (tx, execution) -> {
      try (var buffers = new ResultBuffers(tx, limits)) {
        UUID graph = GraphReader.of(tx).schema().graphId();
        ResultWriter<T> writer =
            writers.apply(new StatementRun(statement, graph, execution, buffers, limits));
        try {
          return writer.finish(rows.apply(tx, writer::row));
        } catch (RuntimeException | Error e) {
          writer.abort();
          if (e instanceof StorageException failure) {
            throw Failures.temporaryFile(failure);
          }
          throw e;
        }
      } finally {
        Reference.reachabilityFence(origin);
      }
    };
  }
}
