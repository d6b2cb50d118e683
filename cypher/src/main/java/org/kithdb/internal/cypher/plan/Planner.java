package org.kithdb.internal.cypher.plan;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.kithdb.internal.cypher.ast.Source;
import org.kithdb.internal.cypher.ast.Step;
import org.kithdb.internal.cypher.ast.Variable;

/** Plans one statement and its subqueries, against one layout. */
public final class Planner {
  private static final double LIST_LENGTH = 10;

  private final Statistics statistics;
  private final Source source;
  private final boolean optimized;
  private final boolean deferred;

  /** If {@code deferred}, the statement writes, and its matches are left to be planned later. */
  public Planner(Statistics statistics, Source source, boolean optimized, boolean deferred) {
    this.source = source.extend();
    this.statistics = statistics;
    this.optimized = optimized;
    this.deferred = deferred;
  }

  /** Plans steps that start from one row. */
  public List<Planned> plan(List<Step> written, Set<Variable> outputs, boolean existenceOnly) {
    PlanDepth.check(written);
    List<Step> steps = Rewriter.joinCreates(written);
    if (optimized) {
      steps = deferred ? steps : DerivedCountMatcher.rewrite(steps, statistics, source);
      steps = Rewriter.rewrite(steps, outputs, source);
    }
    var lookahead = new RequirementAnalysis(steps, outputs, existenceOnly);
    return Dataflow.withLiveness(new Sequence(steps, lookahead).plan(), outputs);
  }

  /** Plans a match, as though it were not optional, for a number of incoming rows. */
  public List<Planned> match(Step.Match match, RequiredOutput required, double rows) {
    var pattern = new MatchGraph(match, required, statistics, optimized);
    List<Planned> plan = new JoinOrder(pattern, statistics, optimized).plan(rows);
    pattern.publish();
    return Dataflow.withLiveness(plan, required.variables());
  }

  /** Whether the statement writes. */
  public boolean defersMatches() {
    return deferred;
  }

  /** The statement's text, with the places of the expressions that planning has made. */
  public Source source() {
    return source;
  }

  /** What it has learned of the variables of the matches that it has planned. */
  public VariableFacts facts() {
    return statistics.facts;
  }

  /** The planning of one list of steps. */
  private final class Sequence {
    private final List<Step> steps;
    private final RequirementAnalysis lookahead;
    private final List<Planned> plan = new ArrayList<>();
    private final List<Variable> defined = new ArrayList<>();
    private double rows = 1;
    private boolean atMostOneRow = true;

    Sequence(List<Step> steps, RequirementAnalysis lookahead) {
      this.steps = steps;
      this.lookahead = lookahead;
    }

    List<Planned> plan() {
      for (int at = 0; at < steps.size(); at++) {
        Step step = steps.get(at);
        if (step.writes() && !atMostOneRow) {
          addBarrier(at);
        }
        add(step, at);
        defined.addAll(step.defines());
        atMostOneRow &= !multiplies(step);
        // A deletion takes effect when it has seen all its rows.
        if (step.deletes() || (step.writes() && !atMostOneRow)) {
          addBarrier(at + 1);
        }
      }
      return plan;
    }

    private static boolean multiplies(Step step) {
      return step instanceof Step.Match
          || step instanceof Step.Unwind
          || step instanceof Step.Call
          || step instanceof Step.Union
          || step instanceof Step.Merge;
    }

    private void addBarrier(int before) {
      if (!(plan.getLast().operator() instanceof Operator.Barrier)) {
        add(new Operator.Barrier(lookahead.readFrom(before, defined)), rows);
      }
    }

    private void add(Step step, int at) {
      switch (step) {
        case Step.Match match -> addMatch(match, lookahead.of(at, optimized));
        case Step.Sort sort ->
            add(
                new Operator.Sort(
                    sort.keys(),
                    lookahead.readFrom(at + 1, defined),
                    optimized ? lookahead.limitOf(at) : null,
                    optimized ? lookahead.cutoffOf(at) : null),
                rows);
        case Step.Aggregate it when it.aggregations().isEmpty() && isDistinctAlready(it, at) -> {}
        case Step.Union union -> {
          List<List<Planned>> branches =
              union.branches().stream()
                  .map(
                      branch ->
                          Planner.this.plan(branch.steps(), Set.copyOf(branch.outputs()), false))
                  .toList();
          var all =
              new Planned(
                  new Operator.Union(union, branches),
                  rows * branches.stream().mapToDouble(branch -> rowsOf(branch, 1)).sum());
          if (union.optional()) {
            add(new Operator.OrNull(List.of(all), union.results()), Math.max(rows, all.rows()));
          } else {
            add(all.operator(), all.rows());
          }
        }
        case Step.ForEach each ->
            add(new Operator.ForEach(each, Planner.this.plan(each.steps(), Set.of(), false)), rows);
        default -> add(new Operator.Plain(step), rowsAfter(step));
      }
    }

    private boolean isDistinctAlready(Step.Aggregate distinct, int at) {
      return optimized
          && !deferred
          && at == 1
          && steps.getFirst() instanceof Step.Match match
          && !match.optional()
          && Uniqueness.holds(match, plan, distinct.keys(), statistics);
    }

    private double rowsAfter(Step step) {
      return switch (step) {
        case Step.Unwind _, Step.Call _ -> rows * LIST_LENGTH;
        case Step.Filter _ -> rows / 2;
        case Step.Aggregate it ->
            it.keys().isEmpty()
                ? 1
                : Math.min(
                    rows,
                    it.keys().stream()
                        .mapToDouble(statistics.facts::distinct)
                        .reduce(1, (a, b) -> a * b));
        case Step.Page it when it.limit() != null -> Math.min(rows, RequirementAnalysis.rowsOf(it));
        default -> rows;
      };
    }

    private void addMatch(Step.Match match, RequiredOutput required) {
      List<Planned> body =
          deferred
              ? List.of(new Planned(new Operator.Deferred(match, required), rows))
              : match(match, required, Math.max(rows, 1));
      if (match.optional()) {
        add(new Operator.OrNull(body, match.defines()), Math.max(rows, rowsOf(body, rows)));
      } else {
        plan.addAll(body);
        rows = rowsOf(body, rows);
      }
    }

    private static double rowsOf(List<Planned> plan, double incoming) {
      return plan.isEmpty() ? incoming : plan.getLast().rows();
    }

    private void add(Operator operator, double expected) {
      plan.add(new Planned(operator, expected));
      rows = expected;
    }
  }
}
