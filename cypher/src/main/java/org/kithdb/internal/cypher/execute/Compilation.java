package org.kithdb.internal.cypher.execute;

import java.util.ArrayList;
import java.util.Collection;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.kithdb.internal.catalog.StoredTable;
import org.kithdb.internal.cypher.ast.Expr;
import org.kithdb.internal.cypher.ast.Source;
import org.kithdb.internal.cypher.ast.Step;
import org.kithdb.internal.cypher.ast.Variable;
import org.kithdb.internal.cypher.call.Calls;
import org.kithdb.internal.cypher.execute.batch.MatchCounts;
import org.kithdb.internal.cypher.expression.Expressions;
import org.kithdb.internal.cypher.graph.Layout;
import org.kithdb.internal.cypher.plan.Dataflow;
import org.kithdb.internal.cypher.plan.Operator;
import org.kithdb.internal.cypher.plan.Planned;
import org.kithdb.internal.cypher.plan.Planner;
import org.kithdb.internal.cypher.plan.Statistics;
import org.kithdb.internal.cypher.runtime.Evaluator;
import org.kithdb.internal.cypher.runtime.Frame;
import org.kithdb.internal.cypher.runtime.Local;
import org.kithdb.internal.cypher.runtime.Sink;
import org.kithdb.internal.cypher.runtime.Stage;
import org.kithdb.internal.cypher.update.Updates;
import org.kithdb.internal.cypher.vector.BatchCompiler;
import org.kithdb.internal.cypher.vector.Columns;
import org.kithdb.internal.cypher.vector.Input;

/** Turns one plan into stages. */
public final class Compilation implements BatchCompiler {
  /** Where a list of operators stands in its statement. */
  enum Nesting {
    NONE,

    /** A branch of a UNION or a CALL, which may be a large job of its own. */
    BRANCH,

    /** It is run for each row, mostly to do little. */
    PER_ROW
  }

  final boolean optimized;

  /** Null unless the operators that are being compiled are measured. */
  @Nullable Profile profile;

  private final Planner planner;
  private final Layout layout;
  private final IdentityHashMap<Expr.Subquery, Evaluator> subqueries = new IdentityHashMap<>();
  private final IdentityHashMap<List<Step>, List<Planned>> innerPlans = new IdentityHashMap<>();

  /** Shared with the matches that are compiled later, as they run in the same frames. */
  private final AtomicInteger locals;

  public Compilation(Planner planner, Layout layout, boolean optimized, @Nullable Profile profile) {
    this(planner, layout, optimized, profile, new AtomicInteger());
  }

  private Compilation(
      Planner planner,
      Layout layout,
      boolean optimized,
      @Nullable Profile profile,
      AtomicInteger locals) {
    this.planner = planner;
    this.layout = layout;
    this.optimized = optimized;
    this.profile = profile;
    this.locals = locals;
  }

  @Override
  public Evaluator expression(Expr expression) {
    return Expressions.compile(expression, this);
  }

  @Override
  public Stage steps(List<Step> steps, Set<Variable> outputs, boolean existenceOnly) {
    List<Planned> plan = planner.plan(steps, outputs, existenceOnly);
    innerPlans.put(steps, plan);
    return unmeasured(() -> compile(plan, Nesting.PER_ROW));
  }

  /**
   * An expression's own operators are not shown, so their time is that of the one that it is in.
   */
  private <T> T unmeasured(Supplier<T> compilation) {
    Profile outer = profile;
    profile = null;
    T compiled = compilation.get();
    profile = outer;
    return compiled;
  }

  @Override
  public <T> Local<T> local(Function<Frame, T> maker) {
    return new Local<>(locals.getAndIncrement(), maker);
  }

  @Override
  public Evaluator once(Expr.Subquery subquery, Supplier<Evaluator> compile) {
    Evaluator compiled = subqueries.get(subquery);
    if (compiled == null) {
      compiled = compile.get();
      subqueries.put(subquery, compiled);
    }
    return compiled;
  }

  @Override
  public Source source() {
    return planner.source();
  }

  @Override
  public Layout layout() {
    return layout;
  }

  /** With the optimizer off, no property is read unboxed: the closures check the kernels. */
  @Override
  public Collection<? extends StoredTable> tablesOf(Variable entity) {
    return optimized ? planner.facts().tablesOf(entity) : List.of();
  }

  @Override
  public double distinct(Variable variable) {
    return planner.facts().distinct(variable);
  }

  @Override
  public boolean identifies(Variable node, String key) {
    return planner.facts().identifies(node, key);
  }

  @Override
  public @Nullable Input rowCounts(Expr.Subquery subquery, Columns columns, boolean onlyIfCheap) {
    List<Planned> plan = innerPlans.get(subquery.steps());
    boolean existenceOnly = subquery.kind() == Expr.Subquery.Kind.EXISTS;
    if (!optimized
        || plan == null
        || !(existenceOnly || subquery.kind() == Expr.Subquery.Kind.COUNT)
        || Step.inputs(subquery.steps()).stream()
            .anyMatch(it -> it.contains(Expr.Subquery.class::isInstance))) {
      return null;
    }
    List<Planned> match = existenceOnly ? plan : plan.subList(0, plan.size() - 1);
    return match.stream()
                .allMatch(
                    it -> BatchStages.matches(it.operator()) && !(existenceOnly && isSearch(it)))
            && (!onlyIfCheap || match.stream().allMatch(Compilation::isLookup))
        ? new MatchCounts(
            unmeasured(() -> BatchStages.correlate(match, columns, this)), existenceOnly)
        : null;
  }

  /** Such an operator may do much work for each row that it gives. */
  private static boolean isSearch(Planned planned) {
    return planned.operator() instanceof Operator.Batched it
        && !(it instanceof Operator.Expand || it instanceof Operator.Count);
  }

  /** Such an operator does about the same work for a hub as for any other node. */
  private static boolean isLookup(Planned planned) {
    return switch (planned.operator()) {
      case Operator.Degree _, Operator.Filter _, Operator.Recheck _ -> true;
      case Operator.Expand it -> it.traversal().into() || it.traversal().hopSet().isSingle();
      default -> false;
    };
  }

  public Stage compile(List<Planned> plan) {
    return compile(plan, Nesting.NONE);
  }

  private Stage compile(List<Planned> plan, Nesting nesting) {
    List<Stage> stages = new ArrayList<>();
    Lookahead[] lookaheads = Lookahead.along(plan, nesting != Nesting.NONE);
    Set<Variable> varying = null;
    for (int at = 0, next; at < plan.size(); at = next) {
      Planned first = plan.get(at);
      var pipeline = new PipelineBuilder(plan, lookaheads, at, nesting, this);
      if (BatchStages.matches(first.operator())
          || (varying != null
              && !planner.defersMatches()
              && pipeline.isWorthCollectingFor(varying))) {
        stages.add(pipeline.build(varying));
        next = pipeline.next();
      } else {
        stages.add(measuredRowStage(first));
        next = at + 1;
      }
      for (Planned planned : plan.subList(at, next)) {
        varying = varyingAfter(planned.operator(), varying);
      }
    }
    Stage[] chain = stages.toArray(Stage[]::new);
    return (frame, last) -> {
      Sink sink = last;
      for (int i = chain.length - 1; i >= 0; i--) {
        sink = chain[i].open(frame, sink);
      }
      return sink;
    };
  }

  /** The variables that differ from row to row, or null while there is only one row. */
  private static @Nullable Set<Variable> varyingAfter(
      Operator operator, @Nullable Set<Variable> before) {
    if (operator instanceof Operator.Plain(Step step)) {
      boolean keepsOne =
          step instanceof Step.Let
              || step instanceof Step.Filter
              || step instanceof Step.Page
              || step instanceof Step.Aggregate;
      if ((before == null && keepsOne)
          || (step instanceof Step.Aggregate aggregate && aggregate.keys().isEmpty())) {
        return null;
      }
    }
    Set<Variable> varying = before == null ? new LinkedHashSet<>() : before;
    varying.addAll(Dataflow.defines(operator));
    return varying;
  }

  Stage measuredRowStage(Planned planned) {
    return profile == null ? rowStage(planned) : profile.measure(planned, rowStage(planned));
  }

  /** An operator that works a row at a time. */
  Stage rowStage(Planned planned) {
    return switch (planned.operator()) {
      case Operator.Plain it -> stage(it.step());
      case Operator.Barrier it -> new Barrier(new RowMaterializer(it.materializer()));
      case Operator.Sort it -> new Sorting(it, this);
      case Operator.OrNull it ->
          Branches.orNull(compile(it.body(), Nesting.PER_ROW), it.variables());
      case Operator.Union it ->
          Branches.union(
              it.step(),
              it.branches().stream().map(inner -> compile(inner, Nesting.BRANCH)).toList());
      case Operator.ForEach it -> Branches.forEach(compile(it.body(), Nesting.PER_ROW));
      case Operator.Deferred it -> {
        Profile measuring = profile;
        yield new Replanning(frame -> compileNow(planned, it, measuring, frame));
      }
      case Operator.Batched _, Operator.Filter _, Operator.Recheck _ ->
          throw new IllegalArgumentException(planned + " belongs in a pipeline");
    };
  }

  private Stage stage(Step step) {
    return switch (step) {
      case Step.Let it -> new Assignment(it.variable(), expression(it.value()), source());
      case Step.Filter it -> RowStages.filter(expression(it.condition()));
      case Step.Unwind it -> RowStages.unwind(expression(it.list()), it.item());
      case Step.Page it -> new Paging(it, this);
      case Step.Aggregate it -> new Grouping(it, this);
      case Step.Call it -> Calls.compile(it, this);
      case Step.Update it -> Updates.compile(it, this);
      default -> throw new IllegalArgumentException(step + " needs planning");
    };
  }

  private Replanning.Compiled compileNow(
      Planned deferred, Operator.Deferred match, @Nullable Profile measuring, Frame frame) {
    var statistics = new Statistics(frame, false);
    var now = new Planner(statistics, source(), optimized, false);
    List<Planned> plan = now.match(match.match(), match.required(), Math.max(1, deferred.rows()));
    if (measuring != null) {
      measuring.planned(deferred, plan);
    }
    Layout current = frame.graph.layout();
    Stage stage =
        new Compilation(now, current, optimized, measuring, locals).compile(plan, Nesting.PER_ROW);
    return new Replanning.Compiled(current, statistics.assumptions(), stage);
  }
}
