package org.kithdb.cypher;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.kithdb.error.KithException;
import org.kithdb.internal.cypher.ast.Bound;
import org.kithdb.internal.cypher.ast.Callable;
import org.kithdb.internal.cypher.ast.Clause;
import org.kithdb.internal.cypher.ast.Expr;
import org.kithdb.internal.cypher.ast.Parsed;
import org.kithdb.internal.cypher.ast.Source;
import org.kithdb.internal.cypher.ast.Step;
import org.kithdb.internal.cypher.batch.IncomingRows;
import org.kithdb.internal.cypher.batch.RowSpool;
import org.kithdb.internal.cypher.bind.Binder;
import org.kithdb.query.QueryResult;

/**
 * A statement, cut at each clause that commits in batches. The clauses between two cuts are a query
 * of their own, which runs to its end before the first batch starts. So no snapshot stays open
 * under the writes, and a file that cannot be read changes nothing.
 *
 * <pre>
 * query -> file -> batches -> file -> query -> ... -> result
 * </pre>
 */
final class BatchPlan {
  private static final long DEFAULT_BATCH_ROWS = 1000;

  private record Round(Statement query, BatchedPart batches) {}

  private final Source source;
  private final Map<String, Callable> procedures;
  private final Cypher cypher;
  private final List<Round> rounds = new ArrayList<>();
  private @Nullable Statement last;

  BatchPlan(Parsed parsed, Map<String, Callable> procedures, Cypher cypher) {
    source = parsed.source();
    this.procedures = procedures;
    this.cypher = cypher;
    cut(PeriodicIterate.spelledOut(parsed.query().branches().getFirst()), List.of());
  }

  static boolean isNeededFor(Clause.Query query) {
    return query.branches().size() == 1
        && query.branches().getFirst().stream().anyMatch(BatchPlan::isCut);
  }

  private static boolean isCut(Clause clause) {
    return clause instanceof Clause.InTransactions || PeriodicIterate.isCalledBy(clause);
  }

  /** The same query in one transaction, which has the same mistakes, columns and parameters. */
  static Clause.Query uncut(Clause.Query query, Source source) {
    List<Clause> clauses = new ArrayList<>();
    for (Clause clause : query.branches().getFirst()) {
      if (clause instanceof Clause.InTransactions batched) {
        clauses.add(batched.call());
        if (batched.status() != null) {
          var map = new Expr.MapOf(List.of(), List.of());
          clauses.add(
              source.markLike(
                  new Clause.Unwind(new Expr.ListOf(List.of(map)), batched.status()), batched));
        }
      } else {
        clauses.add(clause);
      }
    }
    return new Clause.Query(List.of(clauses), false);
  }

  /** Plans clauses that start from rows with some names, and returns the names that they read. */
  private Set<String> cut(List<Clause> clauses, List<String> incoming) {
    var start = new IncomingRows(incoming, true);
    int at = (int) clauses.stream().takeWhile(clause -> !isCut(clause)).count();
    if (at == clauses.size()) {
      Bound tail = at == 0 ? null : bind(start, false, clauses);
      last = tail == null ? null : statement(tail);
      return tail == null ? Set.of() : namesRead(tail);
    }
    List<Clause> before = clauses.subList(0, at);
    List<String> names = namesAfter(start, before);
    List<Clause> after = new ArrayList<>(clauses.subList(at + 1, clauses.size()));
    Set<String> read = new HashSet<>();
    List<Expr> arguments = List.of();
    List<String> results;
    BatchedPart batches;
    if (clauses.get(at) instanceof Clause.InTransactions batched) {
      var rows = new IncomingRows(names, false);
      results = new ArrayList<>(namesAfter(rows, List.of(batched.call())));
      results.removeAll(names);
      Stream<String> columns = Stream.concat(Stream.of(IncomingRows.NUMBER), results.stream());
      Clause result = returning(columns.<Expr>map(Expr.Name::new).toList());
      Bound batch =
          bind(
              rows,
              true,
              results.isEmpty() ? List.of(batched.call()) : List.of(batched.call(), result));
      Expr size =
          Objects.requireNonNullElse(batched.batchSize(), new Expr.Literal(DEFAULT_BATCH_ROWS));
      Statement sizing = statement(bind(List.of(returning(List.of(size))), procedures));
      batches = new SubqueryBatches(batched, sizing, statement(batch), results.size());
      read.addAll(namesRead(batch));
      Stream.ofNullable(batched.status()).forEach(status -> results.add(status.name()));
    } else {
      var call = (Clause.Call) clauses.get(at);
      var iterate = new PeriodicIterate(call, cypher);
      arguments = iterate.arguments();
      results = iterate.results();
      batches = iterate;
      if (call.where() != null) {
        after.addFirst(new Clause.With(Clause.Projection.of(List.of()), call.where()));
      }
    }
    read.addAll(cut(after, Stream.concat(names.stream(), results.stream()).toList()));
    // What nothing reads is not carried along.
    Stream<Expr> carried =
        names.stream().map(it -> read.contains(it) ? new Expr.Name(it) : new Expr.Literal(null));
    Clause result =
        returning(List.of(new Expr.ListOf(Stream.concat(carried, arguments.stream()).toList())));
    Bound query = bind(start, false, Stream.concat(before.stream(), Stream.of(result)).toList());
    rounds.addFirst(new Round(statement(query), batches));
    return namesRead(query);
  }

  /** The variables in scope after some clauses. */
  private List<String> namesAfter(IncomingRows start, List<Clause> clauses) {
    Clause all = new Clause.Return(Clause.Projection.of(List.of()));
    List<String> names =
        new ArrayList<>(
            bind(start, true, Stream.concat(clauses.stream(), Stream.of(all)).toList()).columns());
    names.remove(IncomingRows.NUMBER);
    return names;
  }

  private static Set<String> namesRead(Bound part) {
    Set<String> names = new HashSet<>();
    Stream.concat(Step.inputs(part.steps()).stream(), part.outputs().stream())
        .forEach(input -> input.reads().forEach(variable -> names.add(variable.name())));
    return names;
  }

  private static Clause returning(List<Expr> values) {
    List<Clause.Item> items = new ArrayList<>();
    values.forEach(value -> items.add(new Clause.Item(value, null, "column " + items.size())));
    return new Clause.Return(Clause.Projection.of(items));
  }

  private Bound bind(IncomingRows start, boolean numbered, List<Clause> clauses) {
    Map<String, Callable> known = new HashMap<>(procedures);
    known.put(start.name(), start);
    return bind(Stream.concat(Stream.of(start.clause(numbered)), clauses.stream()).toList(), known);
  }

  private Bound bind(List<Clause> clauses, Map<String, Callable> known) {
    return Binder.bind(new Clause.Query(List.of(clauses), false), source, known);
  }

  private static Statement statement(Bound part) {
    return new Statement(Parsed.Mode.RUN, null, part, null, false);
  }

  /** A query returns its variables as one list, since it may have none. */
  private static List<?> unwrap(List<@Nullable Object> row) {
    return (List<?>) Objects.requireNonNull(row.getFirst());
  }

  QueryResult run(BatchRun run) {
    try {
      Iterator<List<@Nullable Object>> rows = List.of(List.<@Nullable Object>of()).iterator();
      for (int i = 0; i < rounds.size(); i++) {
        RowSpool in = run.spool(rounds.get(i).query(), rows, run.parameters, BatchPlan::unwrap);
        RowSpool out = last == null && i == rounds.size() - 1 ? null : run.newSpool();
        rounds.get(i).batches().run(run, in.rows(), out);
        rows = out == null ? rows : out.rows();
      }
      if (last == null) {
        return new QueryResult(List.of(), List.of(), run.changes(), List.of(), List.of());
      }
      QueryResult result = run.collect(last, rows);
      return new QueryResult(result.columns(), result.rows(), run.changes(), List.of(), List.of());
    } catch (KithException failure) {
      throw run.afterCommits(failure);
    }
  }
}
