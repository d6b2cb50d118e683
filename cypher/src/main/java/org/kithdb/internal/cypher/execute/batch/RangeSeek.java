package org.kithdb.internal.cypher.execute.batch;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.kithdb.internal.cypher.ast.Variable;
import org.kithdb.internal.cypher.graph.Stored;
import org.kithdb.internal.cypher.plan.Operator;
import org.kithdb.internal.cypher.runtime.Compiler;
import org.kithdb.internal.cypher.runtime.Frame;
import org.kithdb.schema.Property;

/**
 * Finds nodes by a range of an indexed property. Where the index cannot tell, it gives them all.
 */
final class RangeSeek implements Producer.Plan {
  private final Operator.RangeSeek seek;
  private final Columns columns;
  private final @Nullable Operand min;
  private final @Nullable Operand max;

  RangeSeek(Operator.RangeSeek seek, Columns columns, Compiler compiler) {
    this.seek = seek;
    this.columns = columns;
    min = seek.min() == null ? null : Operand.of(seek.min(), columns, compiler);
    max = seek.max() == null ? null : Operand.of(seek.max(), columns, compiler);
  }

  @Override
  public List<Variable> adds() {
    return List.of(seek.node());
  }

  @Override
  public BatchSink open(Frame frame, BatchSink next) {
    return new Producer(frame, next, columns, 1) {
      @Override
      protected boolean produce(IdBatch in, int row) {
        Object from = min == null ? null : min.tryEval(in, row, frame);
        Object to = max == null ? null : max.tryEval(in, row, frame);
        for (Property property : seek.properties()) {
          Object low = bound(from, property);
          Object high = bound(to, property);
          boolean alike =
              low == null
                  || high == null
                  || low.getClass() == high.getClass()
                  || (low instanceof Number && high instanceof Number);
          boolean wanted =
              (low == null && high == null)
                  ? giveAll(in, row, property.table())
                  : give(
                      in,
                      row,
                      property.table(),
                      frame.graph.tx.findBetween(
                          property,
                          low == null ? null : Stored.lowerBound(low),
                          high == null || !alike ? null : Stored.upperBound(high)));
          if (!wanted) {
            return false;
          }
        }
        return true;
      }
    };
  }

  private static @Nullable Object bound(@Nullable Object value, Property property) {
    return value == null
            || value instanceof Boolean
            || (value instanceof Double number && number.isNaN())
        ? null
        : Stored.toSearch(value, property.type());
  }
}
