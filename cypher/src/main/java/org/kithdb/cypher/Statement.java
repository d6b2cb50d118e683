package org.kithdb.cypher;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.kithdb.OpenWriteTx;
import org.kithdb.ReadTx;
import org.kithdb.WriteTx;
import org.kithdb.internal.binding.Suggestion;
import org.kithdb.internal.cypher.ast.Bound;
import org.kithdb.internal.cypher.ast.Parsed;
import org.kithdb.internal.cypher.ast.SchemaCommand;
import org.kithdb.internal.cypher.ast.Step;
import org.kithdb.internal.cypher.ast.Variable;
import org.kithdb.internal.cypher.execute.Profile;
import org.kithdb.internal.cypher.graph.Graph;
import org.kithdb.internal.cypher.plan.Planner;
import org.kithdb.internal.cypher.plan.Statistics;
import org.kithdb.internal.cypher.runtime.Budget;
import org.kithdb.internal.cypher.runtime.Frame;
import org.kithdb.internal.cypher.update.SchemaCommands;
import org.kithdb.internal.cypher.value.Boundary;
import org.kithdb.internal.graph.GraphReader;
import org.kithdb.internal.graph.GraphWriter;
import org.kithdb.query.Changes;
import org.kithdb.query.PlanStep;
import org.kithdb.query.QueryException;
import org.kithdb.query.QueryResult;
import org.kithdb.query.QuerySummary;
import org.kithdb.query.Row;

/** A checked statement, which any thread may run on any database. Each database keeps its plans. */
public final class Statement {
  private final Parsed.Mode mode;
  private final @Nullable SchemaCommand command;
  private final Bound query;
  private final @Nullable BatchPlan batches;
  private final boolean updating;
  private final boolean managesTransactions;

  Statement(
      Parsed.Mode mode,
      @Nullable SchemaCommand command,
      Bound query,
      @Nullable BatchPlan batches,
      boolean managesTransactions) {
    this.managesTransactions = managesTransactions;
    this.mode = mode;
    this.command = command;
    this.query = query;
    this.batches = batches;
    updating = command != null || batches != null || query.steps().stream().anyMatch(Step::writes);
  }

  /** Whether it needs a {@link WriteTx}. */
  public boolean writes() {
    return updating && mode != Parsed.Mode.EXPLAIN;
  }

  /** Whether it writes, or would without its {@code EXPLAIN}. */
  public boolean isUpdating() {
    return updating;
  }

  /** Whether it creates or drops an index or a constraint, or would without its {@code EXPLAIN}. */
  public boolean changesSchema() {
    return command != null;
  }

  /**
   * Whether it has {@code IN TRANSACTIONS} or calls {@code apoc.periodic.iterate}, so that it
   * cannot run inside one transaction.
   */
  public boolean commitsInBatches() {
    return batches != null && mode != Parsed.Mode.EXPLAIN;
  }

  /** Whether it shows or terminates transactions, which only a server can do. */
  public boolean managesTransactions() {
    return managesTransactions;
  }

  List<String> columns() {
    return query.columns();
  }

  /**
   * Runs any statement, in as many transactions of its own as it needs.
   *
   * {@snippet :
   * Statement purge = Cypher.standard().prepare("MATCH (n:Old) CALL (n) { DETACH DELETE n } IN TRANSACTIONS");
   * purge.run(Transactions.of(db), Map.of(), QueryOptions.defaults());
   * }
   */
  public QueryResult run(
      Transactions transactions,
      Map<String, ? extends @Nullable Object> parameters,
      QueryOptions options) {
    if (batches == null || !commitsInBatches()) {
      return writes()
          ? transactions.write(tx -> run(tx, parameters, options))
          : transactions.read(tx -> run(tx, parameters, options));
    }
    if (mode == Parsed.Mode.PROFILE) {
      throw new QueryException(
          QueryException.Kind.UNSUPPORTED,
          "UnsupportedProfile",
          "Kith cannot profile a statement that commits in batches. Use EXPLAIN.");
    }
    query.parameters().forEach(parameter -> requireGiven(parameter, parameters));
    try (var run = new BatchRun(transactions, parameters, options)) {
      return batches.run(run);
    }
  }

  /** Runs it with the default options. */
  public QueryResult run(ReadTx tx, Map<String, ? extends @Nullable Object> parameters) {
    return run(tx, parameters, QueryOptions.defaults());
  }

  /**
   * Runs it. If it fails after a change, the transaction can only roll back.
   *
   * @throws QueryException for a value that it cannot work with
   * @throws org.kithdb.error.LimitException past a limit of memory or nesting
   */
  public QueryResult run(
      ReadTx tx, Map<String, ? extends @Nullable Object> parameters, QueryOptions options) {
    return run(tx, parameters, options, Function.identity());
  }

  /**
   * Runs it, and gives the result to {@code reader}. Until that returns, the result counts against
   * the memory that all running statements share.
   */
  public <T> T run(
      ReadTx tx,
      Map<String, ? extends @Nullable Object> parameters,
      QueryOptions options,
      Function<? super QueryResult, T> reader) {
    if (tx instanceof OpenWriteTx) {
      return reader.apply(
          GraphReader.of(tx).queryAsOneStep(parameters, (turn, kept) -> run(turn, kept, options)));
    }
    try (var budget = new Budget(tx, options.memoryLimit())) {
      List<List<@Nullable Object>> rows = new ArrayList<>();
      QuerySummary summary = runWithin(budget, tx, parameters, options, Output.collecting(rows));
      return reader.apply(
          new QueryResult(
              summary.columns(),
              Collections.unmodifiableList(rows),
              summary.changes(),
              summary.plan(),
              summary.warnings()));
    }
  }

  /**
   * Runs it, and gives each row to {@code action} on the calling thread, as soon as the row is
   * made. The statement waits for the action, and keeps no row, so its result may exceed memory.
   *
   * {@snippet :
   * Statement names = Cypher.standard().prepare("MATCH (p:Person) RETURN p.name AS name");
   * db.read(tx -> names.forEachRow(tx, Map.of(), row -> IO.println(row.get("name"))));
   * }
   *
   * <p>In a {@link WriteTx}, all rows are made first, so that the action may change the graph.
   */
  public QuerySummary forEachRow(
      ReadTx tx, Map<String, ? extends @Nullable Object> parameters, Consumer<? super Row> action) {
    Predicate<Row> receiver =
        row -> {
          action.accept(row);
          return true;
        };
    return tx instanceof WriteTx
        ? run(tx, parameters, QueryOptions.defaults(), Output.streaming(receiver, false)::acceptAll)
        : stream(tx, parameters, QueryOptions.defaults(), receiver);
  }

  /**
   * As {@link #forEachRow}, but gives rows as they are made in any transaction, so {@code receiver}
   * must not change the graph. It returns whether it wants more. If it does not, a read ends at
   * once, while a write or a {@code PROFILE} runs to its end.
   *
   * <p>A statement may fail after it has given rows, and a write is undone then.
   */
  public QuerySummary stream(
      ReadTx tx,
      Map<String, ? extends @Nullable Object> parameters,
      QueryOptions options,
      Predicate<? super Row> receiver) {
    try (var budget = new Budget(tx, options.memoryLimit())) {
      boolean mayStop = !updating && mode == Parsed.Mode.RUN;
      return runWithin(budget, tx, parameters, options, Output.streaming(receiver, mayStop));
    }
  }

  private QuerySummary runWithin(
      Budget budget,
      ReadTx tx,
      Map<String, ? extends @Nullable Object> parameters,
      QueryOptions options,
      Output output) {
    if (commitsInBatches()) {
      throw new QueryException(
          QueryException.Kind.SEMANTIC,
          "TransactionStartFailed",
          "A statement that commits in batches can only run in an implicit transaction, not in an open one. Send it by itself, as with a driver's session.run.");
    }
    if (writes() && !(tx instanceof WriteTx)) {
      throw new QueryException(
          QueryException.Kind.READ_ONLY,
          "ReadOnly",
          "The statement writes, but its transaction only reads. Run it in a write transaction.");
    }
    if (command == null) {
      return runQuery(budget, tx, parameters, options, output);
    }
    if (mode == Parsed.Mode.EXPLAIN) {
      return new QuerySummary(List.of(), Changes.NONE, List.of(), List.of());
    }
    List<List<@Nullable Object>> rows = new ArrayList<>();
    runQuery(budget, tx, parameters, options, Output.collecting(rows));
    List<@Nullable Object> given = rows.getFirst();
    return output.acceptAll(SchemaCommands.run(command, given.get(0), given.get(1), (WriteTx) tx));
  }

  private QuerySummary runQuery(
      Budget budget,
      ReadTx tx,
      Map<String, ? extends @Nullable Object> parameters,
      QueryOptions options,
      Output output) {
    var frame = new Frame(query.slots(), new Graph(tx), budget);
    frame.tuning = options.tuning;
    frame.graph.holdsEdges = query.hasEdges();
    try (frame) {
      bind(parameters, frame);
      if (!writes() || command != null) {
        return execute(query, frame, options, output);
      }
      GraphWriter writer = GraphWriter.of(tx);
      try (var _ = writer.beginStatement()) {
        QuerySummary summary = execute(query, frame, options, output);
        writer.checkStatement();
        return summary;
      }
    } catch (RuntimeException | Error e) {
      if (frame.graph.writes() > 0) {
        tx.cancel();
      }
      throw e;
    }
  }

  private QuerySummary execute(Bound bound, Frame frame, QueryOptions options, Output output) {
    return mode == Parsed.Mode.RUN
        ? Plans.find(this, bound, frame, options.optimizer()).run(frame, output)
        : describe(bound, frame, options.optimizer(), output);
  }

  private void bind(Map<String, ? extends @Nullable Object> parameters, Frame frame) {
    for (Variable parameter : query.parameters()) {
      Object value = parameters.get(parameter.name());
      if (value == null) {
        requireGiven(parameter, parameters);
      }
      frame.set(parameter, Boundary.in(value, frame));
    }
  }

  private void requireGiven(Variable parameter, Map<String, ? extends @Nullable Object> given) {
    String name = parameter.name();
    if (!given.containsKey(name)
        && !query.omissible().contains(name)
        && mode != Parsed.Mode.EXPLAIN) {
      throw query
          .source()
          .error(
              QueryException.Kind.PARAMETER_MISSING,
              "MissingParameter",
              parameter,
              "The parameter "
                  + parameter
                  + " was not given."
                  + Suggestion.of(name, given.keySet()));
    }
  }

  private QuerySummary describe(Bound bound, Frame frame, boolean optimized, Output output) {
    var profile = new Profile();
    var program =
        new Program(bound, frame, optimized, mode == Parsed.Mode.PROFILE ? profile : null);
    QuerySummary summary =
        mode == Parsed.Mode.PROFILE
            ? program.run(frame, output)
            : new QuerySummary(bound.columns(), Changes.NONE, List.of(), program.warnings);
    List<PlanStep> plan =
        profile.describe(
            program.plan,
            new Planner(new Statistics(frame, false), bound.source(), optimized, false));
    return new QuerySummary(summary.columns(), summary.changes(), plan, summary.warnings());
  }
}
