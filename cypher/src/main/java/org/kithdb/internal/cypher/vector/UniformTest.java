package org.kithdb.internal.cypher.vector;

import org.jspecify.annotations.Nullable;
import org.kithdb.internal.cypher.ast.BinaryOp;
import org.kithdb.internal.cypher.runtime.Frame;

/**
 * A test of a column against one value for the whole batch. These are the commonest conditions, and
 * their loops are compiled before any statement comes.
 */
record UniformTest(Input column, BinaryOp operator, Operand operand) implements Input {
  /** Replaces some values by 1 where they pass and 0 elsewhere. Nulls may get either. */
  @FunctionalInterface
  interface Matcher {
    void apply(long[] values, int count);
  }

  /** Null if the operator does not apply to the column's type and this batch's operand. */
  static @Nullable Input of(
      Input column, BinaryOp operator, Operand operand, Batch batch, Frame frame) {
    boolean isEquality =
        operator == BinaryOp.EQUAL || operator == BinaryOp.NOT_EQUAL || operator == BinaryOp.IN;
    Input tested = isEquality && column instanceof PropertyInput it ? it.forEquality() : column;
    Object value = operand.tryEval(batch, 0, frame);
    return value == null || Matchers.of(tested, operator, value, frame.graph) == null
        ? null
        : new UniformTest(tested, operator, operand);
  }

  @Override
  public VectorType type() {
    return VectorType.BOOLEAN;
  }

  @Override
  public boolean isStable() {
    return column.isStable();
  }

  @Override
  public Reader open(Frame frame) {
    Reader values = column.open(frame);
    return new Reader() {
      private @Nullable Object latest;
      private long writes;
      private @Nullable Matcher matcher;

      @Override
      @SuppressWarnings("ReferenceEquality")
      public boolean read(Batch batch, Vector into) {
        Object value = operand.tryEval(batch, 0, frame);
        // A write may give a text its code.
        if (value != latest || writes != frame.graph.writes()) {
          latest = value;
          writes = frame.graph.writes();
          matcher = value == null ? null : Matchers.of(column, operator, value, frame.graph);
        }
        if (matcher == null || !values.read(batch, into)) {
          return false;
        }
        matcher.apply(into.values, batch.size);
        into.type = VectorType.BOOLEAN;
        for (int row = 0; into.mayHaveNulls && row < batch.size; row++) {
          into.values[row] &= into.nulls[row] ? 0 : 1;
        }
        return true;
      }
    };
  }
}
