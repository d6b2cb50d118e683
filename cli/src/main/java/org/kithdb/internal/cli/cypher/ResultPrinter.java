package org.kithdb.internal.cli.cypher;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.StringJoiner;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.kithdb.internal.binding.Rows;
import org.kithdb.internal.cli.output.Printable;
import org.kithdb.internal.cli.output.Quantities;
import org.kithdb.internal.cli.output.RowFormat;
import org.kithdb.internal.cli.output.RowPrinter;
import org.kithdb.query.Changes;
import org.kithdb.query.PlanStep;
import org.kithdb.query.QuerySummary;
import org.kithdb.query.Row;

/** Prints one statement's rows on one stream as they come, and remarks about them on another. */
final class ResultPrinter {
  private static final List<String> PLAN_COLUMNS =
      List.of("operator", "details", "estimatedRows", "rows", "timeMillis");

  /** How many of those a plan has that has not run. */
  private static final int UNMEASURED_COLUMNS = 3;

  private final RowFormat format;
  private final PrintWriter out;
  private final PrintWriter err;
  private @Nullable RowPrinter rows;

  ResultPrinter(RowFormat format, PrintWriter out, PrintWriter err) {
    this.format = format;
    this.out = out;
    this.err = err;
  }

  /** Returns false if no more can be printed. */
  boolean print(Row row) {
    UnaryOperator<@Nullable Object> spelling =
        format == RowFormat.TABLE ? ResultPrinter::cell : PlainValues::of;
    try {
      return rows(row.columns())
          .print(row.values().stream().<@Nullable Object>map(spelling).toList());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Follows a failure. */
  void breakOff() {
    if (rows != null && rows.breakOff()) {
      err.println("The statement failed, so the rows that it printed are not all of its result.");
    }
  }

  void finish(QuerySummary result) throws IOException {
    List<PlanStep> plan = result.plan();
    if (!plan.isEmpty() && plan.stream().allMatch(step -> step.rows() == null)) {
      format.print(plan(plan, false), out);
    } else {
      finishRows(result);
      if (!plan.isEmpty()) {
        // A program that reads the rows should find nothing after them.
        PrintWriter target = format == RowFormat.TABLE ? out : err;
        target.println();
        RowFormat.TABLE.print(plan(plan, true), target);
      }
    }
    result.warnings().forEach(warning -> err.println("Warning: " + Printable.of(warning)));
    err.flush();
  }

  private RowPrinter rows(List<String> columns) throws IOException {
    if (rows == null) {
      rows = new RowPrinter(format, columns, out);
    }
    return rows;
  }

  private void finishRows(QuerySummary result) throws IOException {
    if (format == RowFormat.JSON || !result.columns().isEmpty()) {
      rows(result.columns()).finish(List.of());
    }
    if (result.columns().isEmpty() || !result.changes().equals(Changes.NONE)) {
      err.println(describe(result.changes()));
    }
  }

  private static Object cell(@Nullable Object value) {
    return value instanceof String || value instanceof Number || value instanceof Boolean
        ? value
        : Notation.of(value);
  }

  private static Rows plan(List<PlanStep> steps, boolean profiled) {
    List<List<@Nullable Object>> rows = new ArrayList<>();
    addSteps(steps, "", rows);
    int width = profiled ? PLAN_COLUMNS.size() : UNMEASURED_COLUMNS;
    rows.replaceAll(row -> row.subList(0, width));
    return new Rows(PLAN_COLUMNS.subList(0, width), rows);
  }

  private static void addSteps(
      List<PlanStep> steps, String indent, List<List<@Nullable Object>> rows) {
    for (PlanStep step : steps) {
      rows.add(
          Arrays.<@Nullable Object>asList(
              indent + step.operator(),
              step.details(),
              Math.round(step.estimatedRows()),
              step.rows(),
              step.time() == null ? null : millis(step.time())));
      addSteps(step.inner(), indent + "  ", rows);
    }
  }

  private static Number millis(Duration time) {
    return BigDecimal.valueOf(time.toNanos(), 6).setScale(3, RoundingMode.HALF_UP);
  }

  private static String describe(Changes changes) {
    record Count(long count, String one, String many, String verb) {}
    var text = new StringJoiner(", ", "", ".").setEmptyValue("No changes.");
    for (Count it :
        List.of(
            new Count(changes.nodesCreated(), "node", "nodes", "created"),
            new Count(changes.nodesDeleted(), "node", "nodes", "deleted"),
            new Count(changes.edgesCreated(), "edge", "edges", "created"),
            new Count(changes.edgesDeleted(), "edge", "edges", "deleted"),
            new Count(changes.propertiesSet(), "property", "properties", "set"),
            new Count(changes.labelsAdded(), "label", "labels", "added"),
            new Count(changes.labelsRemoved(), "label", "labels", "removed"),
            new Count(changes.indexesAdded(), "index", "indexes", "added"),
            new Count(changes.indexesRemoved(), "index", "indexes", "removed"),
            new Count(changes.constraintsAdded(), "constraint", "constraints", "added"),
            new Count(changes.constraintsRemoved(), "constraint", "constraints", "removed"))) {
      if (it.count() > 0) {
        text.add(
            Quantities.count(it.count())
                + " "
                + (it.count() == 1 ? it.one() : it.many())
                + " "
                + it.verb());
      }
    }
    return text.toString();
  }
}
