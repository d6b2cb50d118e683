package org.kithdb.internal.cypher.execute;

import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.kithdb.internal.cypher.ast.Expr;
import org.kithdb.internal.cypher.ast.Source;
import org.kithdb.internal.cypher.ast.Step;
import org.kithdb.internal.cypher.ast.Variable;
import org.kithdb.internal.cypher.call.Calls;
import org.kithdb.internal.cypher.execute.batch.BatchPipeline;
import org.kithdb.internal.cypher.execute.path.Reach;
import org.kithdb.internal.cypher.execute.path.Shortest;
import org.kithdb.internal.cypher.execute.path.Walk;
import org.kithdb.internal.cypher.expression.Conditions;
import org.kithdb.internal.cypher.expression.Expressions;
import org.kithdb.internal.cypher.graph.Layout;
import org.kithdb.internal.cypher.plan.Operator;
import org.kithdb.internal.cypher.plan.Planned;
import org.kithdb.internal.cypher.plan.Planner;
import org.kithdb.internal.cypher.plan.Statistics;
import org.kithdb.internal.cypher.runtime.Compiler;
import org.kithdb.internal.cypher.runtime.Evaluator;
import org.kithdb.internal.cypher.runtime.Frame;
import org.kithdb.internal.cypher.runtime.Local;
import org.kithdb.internal.cypher.runtime.Sink;
import org.kithdb.internal.cypher.runtime.Stage;
import org.kithdb.internal.cypher.update.Updates;

/** Turns one plan into stages. */
public final class Compilation implements Compiler {
  private final Source source;
  private final Planner planner;
  private final Layout layout;
  private final boolean optimized;
  private final @Nullable Profile profile;
  private final IdentityHashMap<Expr.Subquery, Evaluator> subqueries = new IdentityHashMap<>();

  /** Shared with the matches that are compiled later, as they run in the same frames. */
  private final AtomicInteger locals;

  public Compilation(
      Source source, Planner planner, Layout layout, boolean optimized, @Nullable Profile profile) {
    this(source, planner, layout, optimized, profile, new AtomicInteger());
  }

  private Compilation(
      Source source,
      Planner planner,
      Layout layout,
      boolean optimized,
      @Nullable Profile profile,
      AtomicInteger locals) {
    this.source = source;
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
    return compile(planner.plan(steps, outputs, existenceOnly));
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
    return source;
  }

  public Stage compile(List<Planned> plan) {
    List<Stage> stages = new ArrayList<>();

    var conditions = new Conditions(this);
    for (int at = 0; at < plan.size(); ) {
      Planned first = plan.get(at);
      if (first.operator() instanceof Operator.Batched) {
        List<Planned> run =
            plan.subList(at, plan.size()).stream()
                .takeWhile(
                    it ->
                        it.operator() instanceof Operator.Batched
                            || it.operator() instanceof Operator.Filter)
                .toList();
        stages.add(
            new BatchPipeline(
                run, this, conditions, layout, it -> profile == null ? null : profile.counter(it)));
        at += run.size();
      } else {
        stages.add(stage(first, conditions));

        if (profile != null) {
          stages.add(RowStages.count(profile.counter(first)));
        }
        at++;
      }
      if (conditions.needsRecheck() && (at == plan.size() || !matches(plan.get(at).operator()))) {
        stages.add(conditions.recheck());
        conditions = new Conditions(this);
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

  /** Whether an operator is a part of a match. */
  private static boolean matches(Operator operator) {
    return operator instanceof Operator.Batched
        || operator instanceof Operator.Filter
        || operator instanceof Operator.Count
        || operator instanceof Operator.Walk
        || operator instanceof Operator.Reach
        || operator instanceof Operator.Shortest;
  }

  private Stage stage(Planned planned, Conditions conditions) {
    return switch (planned.operator()) {
      case Operator.Plain it -> stage(it.step());
      case Operator.Filter it -> RowStages.filter(conditions.compile(it.condition()));
      case Operator.Barrier it -> new Barrier(new RowMaterializer(it.materializer()));
      case Operator.Sort it -> new Sorting(it, this);
      case Operator.OrNull it -> Branches.orNull(compile(it.body()), it.variables());
      case Operator.Union it ->
          Branches.union(it.step(), it.branches().stream().map(this::compile).toList());
      case Operator.ForEach it -> Branches.forEach(compile(it.body()));
      case Operator.Deferred it -> new Replanning(frame -> compileNow(planned, it, frame));
      case Operator.Count it -> Counting.compile(it, layout);
      case Operator.Walk it -> new Walk(it.traversal(), this, layout);
      case Operator.Reach it -> new Reach(it, this, layout);
      case Operator.Shortest it -> new Shortest(it, this, layout);
      case Operator.Batched it -> throw new IllegalArgumentException(it + " belongs in a segment");
    };
  }

  private Stage stage(Step step) {
    return switch (step) {
      case Step.Let it -> new Assignment(it.variable(), expression(it.value()), source);
      case Step.Filter it -> RowStages.filter(expression(it.condition()));
      case Step.Unwind it -> RowStages.unwind(expression(it.list()), it.item());
      case Step.Page it -> new Paging(it, this);
      case Step.Aggregate it -> new Grouping(it, this);
      case Step.Call it -> Calls.compile(it, this);
      case Step.Update it -> Updates.compile(it, this);
      default -> throw new IllegalArgumentException(step + " needs planning");
    };
  }

  private Replanning.Compiled compileNow(Planned deferred, Operator.Deferred match, Frame frame) {
    var statistics = new Statistics(frame, false);
    var now = new Planner(statistics, optimized, false);
    List<Planned> plan = now.match(match.match(), match.required(), Math.max(1, deferred.rows()));
    if (profile != null) {
      profile.planned(deferred, plan);
    }
    Layout current = frame.graph.layout();
    Stage stage = new Compilation(source, now, current, optimized, profile, locals).compile(plan);
    return new Replanning.Compiled(current, statistics.assumptions(), stage);
  }
}
