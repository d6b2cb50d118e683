package org.kithdb.internal.cypher.tck;

import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.kithdb.Database;
import org.kithdb.cypher.Cyphers;
import org.kithdb.cypher.QueryOptions;
import org.kithdb.cypher.Statement;
import org.kithdb.internal.cypher.tck.Scenario.Step;
import org.kithdb.query.QueryException;
import org.kithdb.query.QueryResult;

/**
 * Runs one scenario on a new database. An error counts as raised at compile time if it comes before
 * anything runs: from {@code prepare}, or for a parameter that was not given.
 */
final class Trial {
  private static final Duration LIMIT = Duration.ofSeconds(15);
  private static final String PROCEDURE = "there exists a procedure ";
  private static final Pattern GRAPH = Pattern.compile("the (\\S+) graph");
  private static final Pattern ROWS =
      Pattern.compile(
          "the result should be(, in any order|, in order)?( \\(ignoring element order for lists\\))?:");
  private static final Pattern ERROR = Pattern.compile("an? (\\w+) should be raised at (.+): (.+)");

  /** The last query that ran, and what was wrong. */
  record Failure(String query, String cause) {}

  private final QueryOptions options;
  private final Map<String, Object> parameters = new HashMap<>();
  private final List<TableProcedure> procedures = new ArrayList<>();
  private volatile String query = "";
  private Database db;
  private boolean compiled;
  private QueryResult result;
  private QueryException error;
  private Map<String, Long> sideEffects;

  private Trial(QueryOptions options) {
    this.options = options;
  }

  static Optional<Failure> run(Scenario scenario, QueryOptions options) {
    var trial = new Trial(options);
    var task = new FutureTask<Void>(() -> trial.perform(scenario), null);
    Thread.ofPlatform().daemon().start(task);
    try {
      task.get(2 * LIMIT.toSeconds(), TimeUnit.SECONDS);
      return Optional.empty();
    } catch (ExecutionException e) {
      return Optional.of(new Failure(trial.query, describe(e.getCause())));
    } catch (TimeoutException e) {
      return Optional.of(new Failure(trial.query, "it ignored its time limit"));
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new IllegalStateException(e);
    }
  }

  private static String describe(Throwable thrown) {
    return switch (thrown) {
      case AssertionError mismatch -> String.valueOf(mismatch.getMessage());
      case QueryException e -> "%s %s: %s".formatted(e.kind(), e.detail(), e.getMessage());
      default ->
          thrown
              + " at "
              + List.of(thrown.getStackTrace()).stream()
                  .filter(frame -> frame.getClassName().startsWith("org.kithdb"))
                  .limit(3)
                  .toList();
    };
  }

  private void perform(Scenario scenario) {
    try (var fresh = Database.inMemory()) {
      db = fresh;
      scenario.steps().forEach(this::perform);
    }
  }

  private void perform(Step step) {
    switch (step.text()) {
      case "an empty graph", "any graph" -> {}
      case "having executed:" -> execute(step.query());
      case "parameters are:" ->
          step.table().forEach(row -> parameters.put(row.get(0), ValueReader.read(row.get(1))));
      case "executing query:", "executing control query:" -> observe(step.query());
      case "the result should be empty" -> expect("rows", List.of(), result().rows());
      case "no side effects", "the side effects should be:" -> expectSideEffects(step.table());
      default -> performPhrase(step);
    }
  }

  private void performPhrase(Step step) {
    Matcher rows = ROWS.matcher(step.text());
    Matcher failure = ERROR.matcher(step.text());
    Matcher graph = GRAPH.matcher(step.text());
    if (rows.matches()) {
      expectRows(
          step.table(), ", in order".equals(rows.group(1)), new Shapes(rows.group(2) == null));
    } else if (failure.matches()) {
      expectError(failure.group(1), failure.group(2), failure.group(3));
    } else if (graph.matches()) {
      execute(Scenario.resource("/graphs/%1$s/%1$s.cypher".formatted(graph.group(1))));
    } else if (step.text().startsWith(PROCEDURE)) {
      procedures.add(TableProcedure.of(step.text().substring(PROCEDURE.length()), step.table()));
    } else {
      throw new IllegalArgumentException("Unknown step: " + step.text());
    }
  }

  private QueryResult execute(String text) {
    query = text;
    compiled = false;
    Statement statement = Cyphers.calling(procedures).prepare(text);
    compiled = true;
    return statement.writes()
        ? db.write(LIMIT, tx -> statement.run(tx, parameters, options))
        : db.read(LIMIT, tx -> statement.run(tx, parameters, options));
  }

  private void observe(String text) {
    GraphState before = db.read(GraphState::new);
    try {
      error = null;
      result = execute(text);
    } catch (QueryException e) {
      error = e;
    }
    sideEffects = db.read(GraphState::new).changesSince(before);
  }

  private QueryResult result() {
    if (error != null) {
      throw error;
    }
    return result;
  }

  private void expectRows(List<List<String>> table, boolean ordered, Shapes shapes) {
    expect("columns", table.getFirst(), result().columns());
    List<List<Object>> expected =
        table.stream().skip(1).map(ValueReader::readAll).map(shapes::row).toList();
    List<List<Object>> actual = result().rows().stream().map(shapes::row).toList();
    if (ordered || !Shapes.Bag.of(expected).equals(Shapes.Bag.of(actual))) {
      expect(ordered ? "ordered rows" : "rows", expected, actual);
    }
  }

  private void expectSideEffects(List<List<String>> table) {
    if (error != null) {
      throw error;
    }
    Map<String, Long> expected = new TreeMap<>();
    table.forEach(row -> expected.put(row.get(0), Long.valueOf(row.get(1))));
    expected.values().removeIf(count -> count == 0);
    expect("side effects", expected, sideEffects);
  }

  private void expectError(String type, String phase, String detail) {
    if (error == null) {
      throw mismatch("error", List.of(type, phase, detail), "the rows " + result.rows());
    }
    boolean early = !compiled || error.kind() == QueryException.Kind.PARAMETER_MISSING;
    expect(
        "error",
        List.of(type, phase, detail),
        List.of(
            typeOf(error),
            phase.equals("any time") ? phase : early ? "compile time" : "runtime",
            detail.equals("*") ? detail : error.detail()));
    expect("side effects of a failed query", Map.of(), sideEffects);
  }

  private static String typeOf(QueryException error) {
    return switch (error.kind()) {
      case SYNTAX -> "SyntaxError";
      case SEMANTIC -> "SemanticError";
      case PARAMETER_MISSING -> "ParameterMissing";
      case TYPE -> "TypeError";
      case ARGUMENT -> "ArgumentError";
      case ARITHMETIC -> "ArithmeticError";
      case ENTITY_NOT_FOUND -> "EntityNotFound";
      case CONSTRAINT -> "ConstraintVerificationFailed";
      case PROCEDURE -> "ProcedureError";
      default -> error.kind().name();
    };
  }

  private static void expect(String what, Object expected, Object actual) {
    if (!expected.equals(actual)) {
      throw mismatch(what, expected, actual);
    }
  }

  private static AssertionError mismatch(String what, Object expected, Object actual) {
    return new AssertionError(
        "wrong %s\nexpected %s\nbut got  %s".formatted(what, expected, actual));
  }
}
