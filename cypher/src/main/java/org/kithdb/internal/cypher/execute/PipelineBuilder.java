package org.kithdb.internal.cypher.execute;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.kithdb.internal.cypher.ast.Expr;
import org.kithdb.internal.cypher.ast.Step;
import org.kithdb.internal.cypher.ast.Variable;
import org.kithdb.internal.cypher.execute.aggregate.GroupOutput;
import org.kithdb.internal.cypher.execute.aggregate.HashAggregation;
import org.kithdb.internal.cypher.execute.batch.TopKFilters;
import org.kithdb.internal.cypher.execute.pipeline.Pipeline;
import org.kithdb.internal.cypher.execute.pipeline.Segments;
import org.kithdb.internal.cypher.execute.pipeline.Terminal;
import org.kithdb.internal.cypher.plan.Condition;
import org.kithdb.internal.cypher.plan.Dataflow;
import org.kithdb.internal.cypher.plan.Operator;
import org.kithdb.internal.cypher.plan.Planned;
import org.kithdb.internal.cypher.vector.Columns;
import org.kithdb.internal.cypher.vector.RowLoader;

/** Makes a {@link Pipeline} of as many operators as it can, from some point of a plan on. */
final class PipelineBuilder {
  private static final int LEAST_COLLECTED = 100;

  /** Each operator copies every live column, so very wide rows are cheaper in the frame. */
  private static final int MOST_ROWWISE = 64;

  private static final int MOST_COLLECTED_COLUMNS = 32;

  private final List<Planned> plan;
  private final Lookahead[] lookaheads;
  private final int start;
  private final Compilation compiler;
  private final Compilation.Nesting nesting;

  /** After the last operator that passes batches on. */
  private final int end;

  /** The aggregation that ends it, if one does. */
  private final Step.@Nullable Aggregate aggregate;

  PipelineBuilder(
      List<Planned> plan,
      Lookahead[] lookaheads,
      int start,
      Compilation.Nesting nesting,
      Compilation compiler) {
    this.plan = plan;
    this.lookaheads = lookaheads;
    this.start = start;
    this.nesting = nesting;
    this.compiler = compiler;
    end = findEnd();
    aggregate =
        operator(end) instanceof Operator.Plain(Step.Aggregate step) && ends(step) ? step : null;
  }

  private int findEnd() {
    int rowwise = 0;
    boolean isWeighted = false;
    for (int at = start; at < plan.size(); at++) {
      Operator operator = plan.get(at).operator();
      boolean joins =
          BatchStages.matches(operator)
              // A weighted row stands for many, each of which must draw its own number.
              ? !(isWeighted && Dataflow.isRandom(operator))
              : joinsRowwise(at) && rowwise++ < MOST_ROWWISE;
      if (!joins) {
        return at;
      }
      isWeighted |= BatchStages.weighs(operator);
    }
    return plan.size();
  }

  /** The position of the first operator after it. */
  int next() {
    return aggregate == null ? end : end + 1;
  }

  /** For one that starts with no match: whether enough rows come, of nodes or edges to read. */
  boolean isWorthCollectingFor(Set<Variable> varying) {
    if ((aggregate == null && end == start)
        || plan.get(start - 1).rows() < LEAST_COLLECTED
        || lookahead(end) == Lookahead.MAY_STOP) {
      return false;
    }
    List<Variable> columns =
        Dataflow.liveBefore(plan.get(start)).stream().filter(varying::contains).toList();
    return columns.size() <= MOST_COLLECTED_COLUMNS && columns.stream().anyMatch(Variable::holdsId);
  }

  private @Nullable Operator operator(int at) {
    return at < plan.size() ? plan.get(at).operator() : null;
  }

  private Lookahead lookahead(int at) {
    return compiler.optimized ? lookaheads[at] : Lookahead.MAY_STOP;
  }

  private boolean joinsRowwise(int at) {
    return BatchStages.isRowwise(plan.get(at).operator()) && lookahead(at) != Lookahead.MAY_STOP;
  }

  /** DISTINCT must go on streaming if a top-k after it is to cut this match short. */
  private boolean ends(Step.Aggregate step) {
    return lookahead(end) == Lookahead.BLOCKS
        && step.inputs().stream().noneMatch(Expr::hasRandom)
        && (!step.aggregations().isEmpty() || firstCutoff() == end);
  }

  /** The position of the first operator that goes by a top-k's cutoff, or else the end. */
  private int firstCutoff() {
    int at = start;
    while (at < end && !readsToCutoff(at) && !filtersByCutoff(at)) {
      at++;
    }
    return at;
  }

  private boolean readsToCutoff(int at) {
    return operator(at) instanceof Operator.Batched reader && reader.cutoff() != null;
  }

  private boolean filtersByCutoff(int at) {
    return operator(at) instanceof Operator.Filter filter
        && filter.condition() instanceof Condition.Within;
  }

  /**
   * Builds it.
   *
   * @param varying the variables that differ between incoming rows, or null if only one comes
   */
  Pipeline build(@Nullable Set<Variable> varying) {
    boolean wantsAll = lookahead(end) != Lookahead.MAY_STOP;
    boolean collects = varying != null && wantsAll;
    Set<Variable> live = Dataflow.liveBefore(plan.get(start));
    List<Variable> imported =
        varying != null && collects ? varying.stream().filter(live::contains).toList() : List.of();
    Columns incoming = Columns.of(imported);
    var stages = new BatchStages(incoming, compiler);
    List<Planned> operators = new ArrayList<>(plan.subList(start, end));
    if (varying == null && nesting == Compilation.Nesting.NONE) {
      operators.set(0, scanInPlaceOfHash(operators.getFirst()));
    }
    int cutoff = firstCutoff() - start;
    stages.addAll(operators, 0, cutoff);
    int lastBuffered = wantsAll ? stages.segments.size() : 0;
    stages.addAll(operators, cutoff, operators.size());
    addTopKFilter(stages);
    stages.endSegment();
    boolean splits =
        compiler.optimized
            && compiler.profile == null
            && nesting != Compilation.Nesting.PER_ROW
            && (varying == null || collects)
            && IntStream.range(start, end)
                .noneMatch(at -> readsToCutoff(at) || Dataflow.isRandom(plan.get(at).operator()))
            && (collects || stages.source != null || lastBuffered > 0);
    var segments =
        new Segments(
            stages.segments, splits ? new Segments.Splitting(stages.source, lastBuffered) : null);
    RowLoader imports = collects ? incoming.loader(imported) : null;
    Terminal rows = Terminal.rows(stages.columns, plan.get(end - 1).live());
    return aggregate == null
        ? new Pipeline(segments, imports, rows, null)
        : new Pipeline(
            segments,
            imports,
            hashAggregation(aggregate, stages.columns),
            rows.then(compiler.measuredRowStage(plan.get(end))));
  }

  /** A seek with no key that runs only once is a scan, with its filter after it. */
  private Planned scanInPlaceOfHash(Planned first) {
    return first.operator() instanceof Operator.Seek seek
            && seek.keys().isEmpty()
            && compiler.profile == null
        ? new Planned(
            new Operator.Scan(seek.node(), null, seek.unkeyed()), first.rows(), first.live())
        : first;
  }

  private void addTopKFilter(BatchStages stages) {
    if (nesting != Compilation.Nesting.NONE
        || !(operator(end) instanceof Operator.Sort top)
        || top.page() == null
        || top.keys().stream().anyMatch(key -> key.value().hasRandom())) {
      return;
    }
    Columns live = stages.columns.keeping(plan.get(end - 1).live());
    stages.addStage(TopKFilters.best(top, new Paging(top.page(), compiler)::end, live, compiler));
  }

  private Terminal hashAggregation(Step.Aggregate aggregate, Columns columns) {
    Columns read = columns.keeping(aggregate.reads());
    var output = new GroupOutput(aggregate, read, ranking(aggregate), having(aggregate), compiler);
    var hashed = new HashAggregation(aggregate, plan.get(end - 1).rows(), read, output, compiler);
    return compiler.profile == null
        ? hashed
        : compiler.profile.measure(plan.get(end), hashed, columns);
  }

  private @Nullable Expr having(Step.Aggregate step) {
    return operator(end + 1) instanceof Operator.Plain(Step.Filter(Expr condition))
            && !condition.hasRandom()
            && !condition.contains(Expr.Subquery.class::isInstance)
            && condition.reads().stream()
                .allMatch(it -> it.kind() == Variable.Kind.PARAMETER || step.defines().contains(it))
        ? condition
        : null;
  }

  private GroupOutput.@Nullable Ranking ranking(Step.Aggregate step) {
    int at = end + 1;
    while (operator(at) instanceof Operator.Plain(Step.Let _)) {
      at++;
    }
    if (!(operator(at) instanceof Operator.Sort top) || top.page() == null) {
      return null;
    }
    Step.SortKey first = top.keys().getFirst();
    int result = first.value() instanceof Variable key ? step.defines().indexOf(key) : -1;
    return result < 0
        ? null
        : new GroupOutput.Ranking(
            result, first.descending(), new Paging(top.page(), compiler)::end);
  }
}
