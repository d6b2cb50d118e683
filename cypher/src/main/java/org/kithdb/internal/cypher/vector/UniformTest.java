package org.kithdb.internal.cypher.vector;

import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.kithdb.internal.cypher.ast.BinaryOp;
import org.kithdb.internal.cypher.runtime.Frame;

/**
 * A test of a column against one value for the whole batch. These are the commonest conditions, and
 * their loops are compiled before any statement comes.
 */
record UniformTest(Input column, Operand operand, Function<Object, @Nullable Matcher> matchers)
    implements Input {
  /** Replaces the values of a vector by 1 where they pass and 0 elsewhere. Nulls may get either. */
  @FunctionalInterface
  interface Matcher {
    void apply(Vector vector, int count, Frame frame);
  }

  /** Null if the operator does not apply to the column's type and this batch's operand. */
  static @Nullable Input of(
      Input column, BinaryOp operator, Operand operand, Batch batch, Frame frame) {
    Function<Object, @Nullable Matcher> matchers = value -> Matchers.of(column, operator, value);
    Object value = operand.tryEval(batch, 0, frame);
    return value == null || matchers.apply(value) == null
        ? null
        : new UniformTest(column, operand, matchers);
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
      private @Nullable Matcher matcher;

      @Override
      @SuppressWarnings("ReferenceEquality")
      public boolean read(Batch batch, Vector into) {
        Object value = operand.tryEval(batch, 0, frame);
        if (value != latest) {
          latest = value;
          matcher = value == null ? null : matchers.apply(value);
        }
        if (matcher == null || !values.read(batch, into)) {
          return false;
        }
        matcher.apply(into, batch.size, frame);
        into.type = VectorType.BOOLEAN;
        for (int row = 0; into.mayHaveNulls && row < batch.size; row++) {
          into.values[row] = into.nulls[row] ? 0 : into.values[row];
        }
        return true;
      }
    };
  }
}
