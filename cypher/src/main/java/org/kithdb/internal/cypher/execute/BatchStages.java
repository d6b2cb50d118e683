package org.kithdb.internal.cypher.execute;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.kithdb.internal.cypher.ast.Expr;
import org.kithdb.internal.cypher.ast.Step;
import org.kithdb.internal.cypher.ast.Variable;
import org.kithdb.internal.cypher.execute.batch.BatchStage;
import org.kithdb.internal.cypher.execute.batch.Conditions;
import org.kithdb.internal.cypher.execute.batch.Correlation;
import org.kithdb.internal.cypher.execute.batch.Count;
import org.kithdb.internal.cypher.execute.batch.EdgeEnds;
import org.kithdb.internal.cypher.execute.batch.EdgeScan;
import org.kithdb.internal.cypher.execute.batch.EdgeSeek;
import org.kithdb.internal.cypher.execute.batch.Expand;
import org.kithdb.internal.cypher.execute.batch.ExpandInto;
import org.kithdb.internal.cypher.execute.batch.IdSeek;
import org.kithdb.internal.cypher.execute.batch.IndexSeek;
import org.kithdb.internal.cypher.execute.batch.Intersect;
import org.kithdb.internal.cypher.execute.batch.LeftJoin;
import org.kithdb.internal.cypher.execute.batch.ListScan;
import org.kithdb.internal.cypher.execute.batch.Producer;
import org.kithdb.internal.cypher.execute.batch.RowAdapter;
import org.kithdb.internal.cypher.execute.batch.Scan;
import org.kithdb.internal.cypher.execute.batch.Seek;
import org.kithdb.internal.cypher.execute.batch.Splittable;
import org.kithdb.internal.cypher.execute.path.BulkWalk;
import org.kithdb.internal.cypher.execute.path.PathSearch;
import org.kithdb.internal.cypher.execute.path.Reach;
import org.kithdb.internal.cypher.execute.path.Repeat;
import org.kithdb.internal.cypher.execute.path.Shortest;
import org.kithdb.internal.cypher.execute.path.Walk;
import org.kithdb.internal.cypher.execute.pipeline.Segments;
import org.kithdb.internal.cypher.graph.Layout;
import org.kithdb.internal.cypher.plan.Dataflow;
import org.kithdb.internal.cypher.plan.Operator;
import org.kithdb.internal.cypher.plan.Planned;
import org.kithdb.internal.cypher.plan.Traversal;
import org.kithdb.internal.cypher.runtime.Stage;
import org.kithdb.internal.cypher.vector.Columns;

/** Compiles operators, one after another, into stages that pass batches. */
final class BatchStages {
  /** Each is computed again wherever it is read. */
  private static final int MOST_VIRTUAL = 32;

  final List<Segments.Segment> segments = new ArrayList<>();
  Columns columns;

  /** The first operator, if it is a scan, and the filters after it. */
  Segments.@Nullable Source source;

  private final Compilation compiler;
  private final List<BatchStage> stages = new ArrayList<>();
  private Columns segmentInput;
  private double rows;
  private boolean hasProducer;
  private int virtualCount;

  /** A scan whose edges' ends are still to be read. */
  private Operator.@Nullable EdgeScan withoutEnds;

  BatchStages(Columns incoming, Compilation compiler) {
    this.compiler = compiler;
    columns = incoming;
    segmentInput = incoming;
  }

  /** Whether an operator is a part of a match that has been planned. */
  static boolean matches(Operator operator) {
    return operator instanceof Operator.Batched
        || operator instanceof Operator.Filter
        || operator instanceof Operator.Recheck
        || (operator instanceof Operator.OrNull optional
            && optional.body().stream().allMatch(inner -> matches(inner.operator())));
  }

  /** Whether it may give rows that stand for several. */
  static boolean weighs(Operator operator) {
    return operator instanceof Operator.Count
        || (operator instanceof Operator.OrNull optional
            && optional.body().stream().anyMatch(inner -> weighs(inner.operator())));
  }

  /** Whether it treats each row alone, and so can join a pipeline whose rows are all wanted. */
  static boolean isRowwise(Operator operator) {
    return switch (operator) {
      case Operator.Plain(Step step) ->
          (step instanceof Step.Let || step instanceof Step.Filter || step instanceof Step.Unwind)
              && step.inputs().stream().noneMatch(Expr::hasRandom);
      case Operator.Union it ->
          !it.step().writes() && it.step().inputs().stream().noneMatch(Expr::hasRandom);
      default -> false;
    };
  }

  /** An inner pipeline that starts from the rows of a batch. */
  static Correlation correlate(List<Planned> plan, Columns outer, Compilation compiler) {
    Set<Variable> reads = new HashSet<>();
    plan.forEach(planned -> reads.addAll(Dataflow.reads(planned.operator())));
    Columns passed = outer.keepingOnly(reads);
    var inner = new BatchStages(Correlation.seed(passed), compiler);
    inner.addAll(plan, 0, plan.size());
    inner.endSegment();
    return new Correlation(
        passed,
        BatchStage.chain(inner.segments.stream().map(Segments.Segment::stages).toList()),
        inner.columns);
  }

  /** Adds a range of a pipeline's operators. */
  void addAll(List<Planned> plan, int from, int to) {
    for (int at = from; at < to; at++) {
      Planned planned = plan.get(at);
      List<Planned> rest = plan.subList(at + 1, plan.size());
      withoutEnds = planned.operator() instanceof Operator.EdgeScan scan ? scan : withoutEnds;
      add(planned, rest);
      if (withoutEnds != null && !startsWithEdgeFilter(rest, withoutEnds)) {
        addEnds(withoutEnds, planned.live());
      }
    }
  }

  private static boolean startsWithEdgeFilter(List<Planned> rest, Operator.EdgeScan scan) {
    return !rest.isEmpty()
        && rest.getFirst().operator() instanceof Operator.Filter filter
        && Collections.disjoint(filter.condition().reads(), List.of(scan.source(), scan.target()));
  }

  private void addEnds(Operator.EdgeScan scan, Set<Variable> read) {
    withoutEnds = null;
    List<Variable> ends = Stream.of(scan.source(), scan.target()).filter(read::contains).toList();
    if (!ends.isEmpty()) {
      Columns live = columns.keeping(read);
      addStage(new EdgeEnds(scan, ends, live));
      columns = live.then(ends);
    }
  }

  private void add(Planned planned, List<Planned> rest) {
    Set<Variable> read = new HashSet<>(planned.live());
    if (withoutEnds != null) {
      read.add(withoutEnds.link().edge());
    }
    Columns live = columns.keeping(read);
    switch (planned.operator()) {
      case Operator.Filter it -> addStage(planned, new Conditions(live, compiler).of(it));
      case Operator.Recheck it -> addStage(new Conditions(live, compiler).recheck(it));
      case Operator.Plain(Step.Filter it) ->
          addStage(planned, new Conditions(live, compiler).test(it.condition(), false));
      case Operator.Plain(Step.Let it) when isVirtual(it, rest) -> {
        virtualCount++;
        columns = columns.defining(it, compiler);
        addStage(planned, (_, next) -> next);
      }
      default -> addProducer(planned, producer(planned, live), live);
    }
    rows = planned.rows();
  }

  private boolean isVirtual(Step.Let let, List<Planned> rest) {
    boolean multiplies =
        !rest.stream()
            .allMatch(
                it ->
                    it.operator() instanceof Operator.Plain(Step step)
                        && !(step instanceof Step.Unwind));
    return virtualCount < MOST_VIRTUAL
        && !let.variable().holdsId()
        && isCheap(let.value(), multiplies);
  }

  /** A function or a degree is worth computing again only if no later operator multiplies rows. */
  private static boolean isCheap(Expr expression, boolean multiplies) {
    return switch (expression) {
      case Expr.Subquery it ->
          !multiplies
              && (it.kind() == Expr.Subquery.Kind.EXISTS || it.kind() == Expr.Subquery.Kind.COUNT)
              && !it.steps().isEmpty()
              && it.steps().size() <= 2
              && it.steps().getFirst() instanceof Step.Match match
              && match.links().size() == 1
              && match.links().getFirst().length() == null;
      case Expr.Comprehension _, Expr.Reduce _, Expr.MapOf _, Expr.PathOf _ -> false;
      case Expr.Invocation _ when multiplies -> false;
      default -> expression.children().stream().allMatch(child -> isCheap(child, multiplies));
    };
  }

  private void addProducer(Planned planned, Producer.Plan producer, Columns live) {
    if (hasProducer) {
      endSegment();
    } else if (stages.isEmpty() && producer instanceof Splittable scan) {
      source = new Segments.Source(scan, BatchStage.chain(List.of()));
    }
    hasProducer = true;
    addStage(planned, producer);
    List<Variable> adds = producer.adds();
    columns = (adds.contains(Columns.WEIGHT) ? live.dropping(Columns.WEIGHT) : live).then(adds);
  }

  private void addStage(Planned planned, BatchStage stage) {
    addStage(compiler.profile == null ? stage : compiler.profile.measure(planned, stage));
  }

  void addStage(BatchStage stage) {
    stages.add(stage);
  }

  /** Must also come after the last operator. */
  void endSegment() {
    if (segments.isEmpty() && source != null) {
      source =
          new Segments.Source(source.scan(), BatchStage.chain(stages.subList(1, stages.size())));
    }
    segments.add(new Segments.Segment(segmentInput, BatchStage.chain(stages), rows));
    stages.clear();
    segmentInput = columns;
  }

  private Producer.Plan producer(Planned planned, Columns live) {
    Layout layout = compiler.layout();
    return switch (planned.operator()) {
      case Operator.Scan it -> new Scan(it.node(), it.nodes(), live);
      case Operator.Seek it -> new Seek(it, live, compiler);
      case Operator.IndexSeek it -> new IndexSeek(it, live, compiler);
      case Operator.IdSeek it -> new IdSeek(it, live, compiler);
      case Operator.EdgeSeek it -> new EdgeSeek(it, live, compiler);
      case Operator.EdgeScan it -> new EdgeScan(it, live);
      case Operator.Expand it when it.traversal().into() -> new ExpandInto(it, live, layout);
      case Operator.Expand it -> new Expand(it.traversal(), live, layout);
      case Operator.Intersect it -> new Intersect(it, live, layout);
      case Operator.ListScan it -> new ListScan(it, live, compiler);
      case Operator.Count it -> new Count(it, live, layout);
      case Operator.Reach it -> new Reach(it, live, compiler);
      case Operator.Walk(Traversal way, boolean lengthOnly)
          when compiler.optimized && lengthOnly && !way.into() && way.tests().isEmpty() ->
          new BulkWalk(way, live, compiler);
      case Operator.Walk it -> adapt(planned, new Walk(it.traversal(), compiler, layout), live);
      case Operator.Shortest it ->
          adapt(
              planned,
              PathSearch.withCycles(new Shortest(it, compiler, layout), it.traversal(), compiler),
              live);
      case Operator.Repeat it -> adapt(planned, new Repeat(it.traversal(), compiler), live);
      case Operator.PathSearch it ->
          adapt(planned, new PathSearch(it.traversal(), it.endConditions(), compiler), live);
      case Operator.OrNull it ->
          new LeftJoin(correlate(it.body(), live, compiler), liveResults(planned), live);
      default -> adapt(planned, compiler.rowStage(planned), live);
    };
  }

  private static RowAdapter adapt(Planned planned, Stage stage, Columns live) {
    return new RowAdapter(stage, Dataflow.reads(planned.operator()), liveResults(planned), live);
  }

  private static List<Variable> liveResults(Planned planned) {
    return Dataflow.defines(planned.operator()).stream().filter(planned.live()::contains).toList();
  }
}
