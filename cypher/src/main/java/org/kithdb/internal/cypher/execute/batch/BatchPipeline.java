package org.kithdb.internal.cypher.execute.batch;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.kithdb.internal.cypher.expression.Conditions;
import org.kithdb.internal.cypher.graph.Layout;
import org.kithdb.internal.cypher.plan.Operator;
import org.kithdb.internal.cypher.plan.Planned;
import org.kithdb.internal.cypher.runtime.Compiler;
import org.kithdb.internal.cypher.runtime.Frame;
import org.kithdb.internal.cypher.runtime.Sink;
import org.kithdb.internal.cypher.runtime.Stage;

/**
 * A run of batched operators, which starts from each incoming row and ends by giving rows again.
 */
public final class BatchPipeline implements Stage {
  private final List<BatchStage> stages = new ArrayList<>();
  private final Columns.Loader results;

  /** {@code counters} gives the place to count an operator's rows in, if they are counted. */
  public BatchPipeline(
      List<Planned> plan,
      Compiler compiler,
      Conditions conditions,
      Layout layout,
      Function<Planned, long @Nullable []> counters) {
    var columns = new Columns(List.of());
    for (Planned planned : plan) {
      if (planned.operator() instanceof Operator.Filter filter) {
        stages.add(BatchFilters.compile(filter.condition(), columns, compiler, conditions));
      } else {
        Producer.Plan producer =
            producer((Operator.Batched) planned.operator(), columns, compiler, layout);
        stages.add(producer);
        columns = columns.with(producer.adds());
      }
      long[] rows = counters.apply(planned);
      if (rows != null) {
        stages.add(
            (_, next) ->
                batch -> {
                  rows[0] += batch.size;
                  return next.accept(batch);
                });
      }
    }
    results = columns.loader(columns.variables());
  }

  private static Producer.Plan producer(
      Operator.Batched operator, Columns columns, Compiler compiler, Layout layout) {
    return switch (operator) {
      case Operator.Scan it -> new Scan(it, columns);
      case Operator.Seek it -> new Seek(it, columns, compiler);

      case Operator.IndexSeek it -> new IndexSeek(it, columns, compiler);
      case Operator.IdSeek it -> new IdSeek(it, columns, compiler);
      case Operator.EdgeSeek it -> new EdgeSeek(it, columns, compiler);
      case Operator.Expand it -> new Expand(it.traversal(), columns, layout);
      case Operator.ListScan it -> new ListScan(it, columns, compiler);
    };
  }

  @Override
  public Sink open(Frame frame, Sink next) {
    BatchSink sink =
        batch -> {
          for (int row = 0; row < batch.size; row++) {
            results.load(batch, row, frame);
            if (!next.accept()) {
              return false;
            }
          }
          return true;
        };
    for (int i = stages.size() - 1; i >= 0; i--) {
      sink = stages.get(i).open(frame, sink);
    }
    BatchSink first = sink;
    var oneRow = new IdBatch(0);
    oneRow.size = 1;
    return Sink.streaming(next, () -> first.accept(oneRow));
  }
}
