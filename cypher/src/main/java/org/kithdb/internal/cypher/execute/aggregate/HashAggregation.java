package org.kithdb.internal.cypher.execute.aggregate;

import static java.util.Objects.requireNonNull;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.kithdb.internal.cypher.ast.Expr;
import org.kithdb.internal.cypher.ast.Step;
import org.kithdb.internal.cypher.execute.pipeline.Gather;
import org.kithdb.internal.cypher.execute.pipeline.Target;
import org.kithdb.internal.cypher.execute.pipeline.Terminal;
import org.kithdb.internal.cypher.runtime.Frame;
import org.kithdb.internal.cypher.runtime.Sink;
import org.kithdb.internal.cypher.runtime.Tuning;
import org.kithdb.internal.cypher.vector.Batch;
import org.kithdb.internal.cypher.vector.BatchCompiler;
import org.kithdb.internal.cypher.vector.Columns;

/**
 * Aggregates, or removes duplicates, at the end of a pipeline. Groups come out in the order that
 * they first came. It cannot spill: once memory is short it drops all that it has, and refuses.
 */
public final class HashAggregation implements Terminal {

  private final Step.Aggregate step;
  private final Columns columns;
  private final GroupKeys keys;
  private final List<Function<Frame, Accumulator>> functions;
  private final boolean canMerge;
  private final int weightColumn;
  private final GroupOutput output;

  public HashAggregation(
      Step.Aggregate step,
      double rows,
      Columns columns,
      GroupOutput output,
      BatchCompiler compiler) {
    this.step = step;
    this.columns = columns;
    this.output = output;
    keys = GroupKeys.of(step.keys(), rows, columns, compiler);
    List<Expr.Invocation> calls = step.aggregations().stream().map(Step.Aggregation::call).toList();
    functions =
        calls.stream()
            .map(call -> Accumulators.compile(call, step.keys(), columns, compiler))
            .toList();
    canMerge = calls.stream().allMatch(Accumulators::canMerge);
    weightColumn = columns.of(Columns.WEIGHT);
  }

  @Override
  public Run open(Frame frame, Sink next) {
    var groups = new Groups(frame, next);
    return new Run(canMerge ? groups : new Gather(columns, groups), groups::finish);
  }

  private final class Groups implements Target<GroupTable> {
    private final Frame frame;
    private final Sink next;
    private @Nullable GroupTable table;

    Groups(Frame frame, Sink next) {
      this.frame = frame;
      this.next = next;
    }

    private GroupTable table() {
      if (table == null) {
        table = newPart(frame);
      }
      return table;
    }

    @Override
    public boolean accept(Batch batch) {
      return table().accept(batch) || giveUp();
    }

    private boolean giveUp() {
      drop();
      return false;
    }

    private void drop() {
      if (table != null) {
        table.release();
        table = null;
      }
    }

    @Override
    public long wave(long done, Tuning tuning) {
      return Long.MAX_VALUE;
    }

    @Override
    public GroupTable newPart(Frame fork) {
      return new GroupTable(keys, functions, weightColumn, fork);
    }

    @Override
    public boolean hasRoomFor(List<GroupTable> parts) {
      long bytes = 2 * parts.stream().mapToLong(GroupTable::bytes).sum();
      if (!frame.budget.tryHold(bytes)) {
        return false;
      }
      frame.budget.release(bytes);
      return true;
    }

    @Override
    public boolean mergeRepeatsWork() {
      return true;
    }

    @Override
    public boolean merge(List<GroupTable> parts, List<Piece<GroupTable>> pieces) {
      GroupTable own = table();
      Map<GroupTable, int[]> mappings = new HashMap<>();
      parts.forEach(part -> mappings.put(part, new int[part.size()]));
      var slice = new Batch(columns);
      int[] rows = new int[Batch.FULL];
      for (Piece<GroupTable> piece : pieces) {
        for (int first = piece.from(); first < piece.to(); first += Batch.FULL) {
          int count = Math.min(Batch.FULL, piece.to() - first);
          for (int i = 0; i < count; i++) {
            rows[i] = first + i;
          }
          keys.columns().select(piece.part().index.firstRows, rows, count, slice, 0);
          int[] mapping = requireNonNull(mappings.get(piece.part()));
          System.arraycopy(own.number(slice), 0, mapping, first, count);
        }
      }
      for (GroupTable part : parts) {
        for (int i = 0; i < own.accumulators.length; i++) {
          int[] mapping = requireNonNull(mappings.get(part));
          own.accumulators[i].merge(part.accumulators[i], mapping, part.size());
        }
        part.release();
      }
      return own.tryHold() || giveUp();
    }

    void finish() {
      if (table != null || step.keys().isEmpty()) {
        output.give(table(), step.keys().isEmpty() ? 1 : table().size(), frame, next);
      }
      drop();
      next.finish();
    }
  }
}
