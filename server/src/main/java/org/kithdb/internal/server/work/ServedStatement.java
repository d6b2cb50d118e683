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
import org.kithdb.internal.cypher.show.TransactionMonitor;
import org.kithdb.internal.graph.GraphReader;
import org.kithdb.internal.replay.Answer;
import org.kithdb.internal.server.spi.Limits;
import org.kithdb.query.QueryResult;
import org.kithdb.query.QuerySummary;
import org.kithdb.query.Row;

/** A checked statement, and how long it has lately taken. */
public final class ServedStatement {
  private final String text;
  private final Statement statement;
  private final LatencyEstimate latency = new LatencyEstimate();

  /** Keeps the plugins' class loader open for as long as a call can reach this. */
  private final Object origin;

  ServedStatement(String text, Statement statement, Object origin) {
    this.text = text;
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
    BiFunction<ReadTx, Predicate<Row>, QuerySummary> rows =
        (tx, receiver) -> statement.stream(tx, parameters, options, receiver);
    BiFunction<ReadTx, Execution, T> body = encoding(limits, writers, rows);
    return new Work<>(
        ServedCypher.NAME,
        statement.writes(),
        latency,
        statement.managesTransactions() ? monitoring(body) : body,
        statement.commitsInBatches() ? batches : null,
        new Script(
            text,
            parameters,
            (tx, answer) -> {
              try {
                QuerySummary _ = answering(answer, _ -> true, receiver -> rows.apply(tx, receiver));
              } finally {
                Reference.reachabilityFence(origin);
              }
            }),
        statement.managesTransactions());
  }

  private static <T> BiFunction<ReadTx, Execution, T> monitoring(
      BiFunction<ReadTx, Execution, T> body) {
    return (tx, execution) ->
        ScopedValue.where(TransactionMonitor.CURRENT, execution.monitor())
            .call(() -> body.apply(tx, execution));
  }

  /** Adds to an answer the rows that a client takes, and the counts of changes. */
  private static QuerySummary answering(
      Answer answer, Predicate<Row> client, Function<Predicate<Row>, QuerySummary> statement) {
    QuerySummary summary =
        statement.apply(
            row -> {
              boolean wantsMore = answer.addRow(row.values());
              if (!client.test(row)) {
                answer.stop();
                return false;
              }
              return wantsMore;
            });
    answer.add(summary.changes());
    return summary;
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
          Answer answer = execution.answer();
          return writer.finish(
              answer == null
                  ? rows.apply(tx, writer::row)
                  : answering(answer, writer::row, receiver -> rows.apply(tx, receiver)));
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
