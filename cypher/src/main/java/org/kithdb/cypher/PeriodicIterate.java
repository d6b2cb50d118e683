package org.kithdb.cypher;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.kithdb.ReadTx;
import org.kithdb.error.KithException;
import org.kithdb.internal.cypher.ast.Callable;
import org.kithdb.internal.cypher.ast.Clause;
import org.kithdb.internal.cypher.ast.Expr;
import org.kithdb.internal.cypher.ast.ValueType;
import org.kithdb.internal.cypher.batch.IncomingRows;
import org.kithdb.internal.cypher.batch.RowSpool;
import org.kithdb.internal.graph.GraphReader;
import org.kithdb.query.Changes;
import org.kithdb.query.QueryException;
import org.kithdb.query.QueryResult;

/** {@code apoc.periodic.iterate}: runs one statement, and another on each batch of its rows. */
record PeriodicIterate(Clause.Call call, Cypher cypher) implements BatchedPart {
  private static final String NAME = "apoc.periodic.iterate";
  private static final int ARGUMENTS = 3;
  private static final long DEFAULT_BATCH_ROWS = 10_000;
  private static final int MOST_MESSAGES = 100;
  private static final Pattern UNWINDS_BATCH = Pattern.compile("(?i)\\s*UNWIND\\s+\\$_batch\\b");
  private static final List<String> COLUMNS =
      List.of(
          "batches",
          "total",
          "timeTaken",
          "committedOperations",
          "failedOperations",
          "failedBatches",
          "retries",
          "errorMessages",
          "batch",
          "operations",
          "wasTerminated",
          "failedParams",
          "updateStatistics");

  /** What the binder checks a call against. A call that is really run stands in a subquery. */
  record Signature() implements Callable {
    @Override
    public String name() {
      return NAME;
    }

    @Override
    public List<Field> parameters() {
      return List.of(
          new Field("cypherIterate", ValueType.STRING, false),
          new Field("cypherAction", ValueType.STRING, false),
          new Field("config", ValueType.MAP, false));
    }

    @Override
    public List<Field> columns() {
      return COLUMNS.stream().map(name -> new Field(name, ValueType.ANY, false)).toList();
    }

    @Override
    public boolean writes() {
      return true;
    }

    @Override
    public List<List<@Nullable Object>> call(ReadTx tx, List<@Nullable Object> arguments) {
      throw new QueryException(
          QueryException.Kind.UNSUPPORTED,
          "InvalidClauseComposition",
          NAME
              + " must be a plain CALL of the outer query, with its arguments. It cannot be OPTIONAL, or inside a subquery or a UNION.");
    }
  }

  static boolean isCalledBy(Clause clause) {
    return clause instanceof Clause.Call it
        && it.procedure().equals(NAME)
        && it.arguments() != null;
  }

  /** Gives a call that is a whole statement the YIELD and the RETURN that it may leave out. */
  static List<Clause> spelledOut(List<Clause> clauses) {
    if (clauses.size() > 1 || !(clauses.getFirst() instanceof Clause.Call it)) {
      return clauses;
    }
    List<Clause.Yield> yields =
        requireNonNullElse(
            it.yields(),
            COLUMNS.stream().map(name -> new Clause.Yield(name, new Expr.Name(name))).toList());
    List<Clause.Item> items =
        yields.stream()
            .map(each -> new Clause.Item(each.alias(), null, each.alias().name()))
            .toList();
    return List.of(
        new Clause.Call(NAME, it.arguments(), yields, false, it.where()),
        new Clause.Return(Clause.Projection.of(items)));
  }

  /** Each incoming row ends with their values. */
  List<Expr> arguments() {
    return requireNonNull(call.arguments());
  }

  List<String> results() {
    return yields().map(each -> each.alias().name()).toList();
  }

  private Stream<Clause.Yield> yields() {
    return call.yields() == null ? Stream.of() : call.yields().stream();
  }

  @Override
  public void run(BatchRun run, Iterator<List<@Nullable Object>> rows, @Nullable RowSpool out) {
    while (rows.hasNext()) {
      List<@Nullable Object> row = rows.next();
      int first = row.size() - ARGUMENTS;
      if (!(row.get(first) instanceof String outer
          && row.get(first + 1) instanceof String action
          && row.get(first + 2) instanceof Map<?, ?> config)) {
        throw wrongArgument("it takes two statements as strings, and a map");
      }
      Map<String, Object> counts = new Iteration(run, config).run(outer, action);
      if (out != null) {
        List<@Nullable Object> extended = new ArrayList<>(row.subList(0, first));
        yields().forEach(each -> extended.add(counts.get(each.column())));
        out.add(extended);
      }
    }
  }

  private static QueryException wrongArgument(String why) {
    return new QueryException(
        QueryException.Kind.ARGUMENT, "InvalidArgumentValue", NAME + ": " + why + ".");
  }

  private final class Iteration {
    private final BatchRun run;
    private final Map<?, ?> config;
    private final Map<String, @Nullable Object> parameters = new HashMap<>();
    private final Map<String, Long> errors = new LinkedHashMap<>();
    private long batches;
    private long failedBatches;
    private long operations;
    private long failedOperations;

    Iteration(BatchRun run, Map<?, ?> config) {
      this.run = run;
      this.config = config;
      if (config.get("params") instanceof Map<?, ?> given) {
        given.forEach((name, value) -> parameters.put(String.valueOf(name), value));
      }
    }

    Map<String, Object> run(String outerText, String actionText) {
      long start = System.nanoTime();
      Changes before = run.changes();
      long size =
          BatchRun.requireBatchSize(
              requireNonNullElse(config.get("batchSize"), DEFAULT_BATCH_ROWS));
      Statement outer = cypher.prepare(outerText);
      List<String> columns = outer.columns();
      String mode = mode();
      Statement action = cypher.prepare(prefix(mode, columns, actionText) + actionText);
      Iterator<List<@Nullable Object>> rows =
          run.spool(outer, Collections.emptyIterator(), parameters, row -> row).rows();
      while (rows.hasNext()) {
        List<List<@Nullable Object>> batch = BatchRun.take(rows, size);
        try {
          runBatch(action, mode.equals("SINGLE"), columns, batch);
        } catch (KithException failure) {
          noteOrThrow(failure, batch.size());
        }
        batches++;
        operations += batch.size();
      }
      return summary(before, System.nanoTime() - start);
    }

    private String mode() {
      String usual = Boolean.FALSE.equals(config.get("iterateList")) ? "SINGLE" : "BATCH";
      String mode = String.valueOf(requireNonNullElse(config.get("batchMode"), usual));
      if (!List.of("BATCH", "SINGLE", "BATCH_SINGLE").contains(mode)) {
        throw wrongArgument("batchMode must be BATCH, SINGLE or BATCH_SINGLE");
      }
      return mode;
    }

    /** Makes the outer statement's columns the action's variables. */
    private static String prefix(String mode, List<String> columns, String action) {
      if (mode.equals("BATCH_SINGLE")
          || columns.isEmpty()
          || UNWINDS_BATCH.matcher(action).lookingAt()) {
        return "";
      }
      boolean isBatch = mode.equals("BATCH");
      return columns.stream()
          .map(name -> "`" + name.replace("`", "``") + "`")
          .map(name -> (isBatch ? "_batch." : "$") + name + " AS " + name)
          .collect(joining(", ", isBatch ? "UNWIND $_batch AS _batch WITH " : "WITH ", " "));
    }

    private void runBatch(
        Statement action, boolean byRow, List<String> columns, List<List<@Nullable Object>> batch) {
      var resolver = new IncomingRows(columns, false);
      run.transact(
          action,
          tx -> {
            List<Map<String, @Nullable Object>> named = new ArrayList<>();
            Changes changes = Changes.NONE;
            for (List<@Nullable Object> row : batch) {
              Map<String, @Nullable Object> values = new HashMap<>();
              for (int i = 0; i < columns.size(); i++) {
                values.put(columns.get(i), resolver.current(row.get(i), GraphReader.of(tx)));
              }
              named.add(values);
              changes = byRow ? BatchRun.sum(changes, runAction(action, tx, values)) : changes;
            }
            changes = byRow ? changes : runAction(action, tx, Map.of("_batch", named));
            return new QueryResult(List.of(), List.of(), changes, List.of(), List.of());
          });
    }

    private Changes runAction(
        Statement action, ReadTx tx, Map<String, ? extends @Nullable Object> own) {
      Map<String, @Nullable Object> all = new HashMap<>(parameters);
      all.put("_count", operations);
      all.putAll(own);
      return action.stream(tx, all, run.options, _ -> true).changes();
    }

    private void noteOrThrow(KithException failure, int rows) {
      if (!BatchRun.isOfOneBatch(failure)) {
        throw failure;
      }
      failedBatches++;
      failedOperations += rows;
      String message = String.valueOf(failure.getMessage());
      if (errors.size() < MOST_MESSAGES || errors.containsKey(message)) {
        errors.merge(message, 1L, Long::sum);
      }
    }

    private Map<String, Object> summary(Changes before, long nanos) {
      Changes now = run.changes();
      Map<String, Object> summary = new HashMap<>();
      summary.put("batches", batches);
      summary.put("total", operations);
      summary.put("timeTaken", TimeUnit.NANOSECONDS.toSeconds(nanos));
      summary.put("committedOperations", operations - failedOperations);
      summary.put("failedOperations", failedOperations);
      summary.put("failedBatches", failedBatches);
      summary.put("retries", 0L);
      summary.put("errorMessages", errors);
      summary.put("batch", tally(batches, failedBatches));
      summary.put("operations", tally(operations, failedOperations));
      summary.put("wasTerminated", false);
      summary.put("failedParams", Map.of());
      summary.put(
          "updateStatistics",
          Map.of(
              "nodesCreated", now.nodesCreated() - before.nodesCreated(),
              "nodesDeleted", now.nodesDeleted() - before.nodesDeleted(),
              "relationshipsCreated", now.edgesCreated() - before.edgesCreated(),
              "relationshipsDeleted", now.edgesDeleted() - before.edgesDeleted(),
              "propertiesSet", now.propertiesSet() - before.propertiesSet(),
              "labelsAdded", now.labelsAdded() - before.labelsAdded(),
              "labelsRemoved", now.labelsRemoved() - before.labelsRemoved()));
      return summary;
    }

    private Map<String, Object> tally(long total, long failed) {
      return Map.of(
          "total", total, "committed", total - failed, "failed", failed, "errors", errors);
    }
  }
}
