package org.kithdb.internal.cypher.execute.batch;

import static java.util.Objects.requireNonNull;

import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.kithdb.internal.cypher.ast.BinaryOp;
import org.kithdb.internal.cypher.ast.Expr;
import org.kithdb.internal.cypher.ast.Variable;
import org.kithdb.internal.cypher.plan.Condition;
import org.kithdb.internal.cypher.plan.Operator;
import org.kithdb.internal.cypher.runtime.Evaluator;
import org.kithdb.internal.cypher.runtime.Frame;
import org.kithdb.internal.cypher.vector.Batch;
import org.kithdb.internal.cypher.vector.BatchCompiler;
import org.kithdb.internal.cypher.vector.Columns;
import org.kithdb.internal.cypher.vector.Operand;
import org.kithdb.internal.cypher.vector.RowLoader;
import org.kithdb.internal.cypher.vector.Vector;
import org.kithdb.internal.cypher.vector.VectorExpression;
import org.kithdb.internal.cypher.vector.VectorType;
import org.kithdb.query.QueryException;

/**
 * Compiles conditions for batches. One of a match is tested as early as it can be, on rows that the
 * rest of the pattern may still reject. So a row on which it fails goes on, and the error is raised
 * only if that row reaches the {@link #recheck}.
 */
public final class Conditions {
  /** For fewer rows, setting up the vectors costs more than the closures do. */
  private static final int LEAST_FOR_VECTORS = 4;

  private final Columns columns;
  private final BatchCompiler compiler;

  public Conditions(Columns columns, BatchCompiler compiler) {
    this.columns = columns;
    this.compiler = compiler;
  }

  public BatchStage of(Operator.Filter filter) {
    return switch (filter.condition()) {
      case Condition.Test it -> test(it.expression(), filter.defersErrors());
      case Condition.Within it -> TopKFilters.within(it.cutoff(), columns, compiler);
      case Condition.Disjoint it when it.first().holdsId() && it.second().holdsId() ->
          identity(it.first(), it.second(), false);
      case Condition.Disjoint it ->
          byRow(it.reads(), frame -> disjoint(edges(frame, it.first()), edges(frame, it.second())));
      case Condition.Undeleted it ->
          byRow(
              it.reads(),
              frame ->
                  frame.looseEdges == null
                      || !frame.looseEdges.isPostponed(frame.ids[it.node().slot()]));
    };
  }

  public BatchStage test(Expr condition, boolean defersErrors) {
    if (condition instanceof Expr.Binary(BinaryOp operator, Variable left, Variable right)
        && left.holdsId()
        && right.holdsId()
        && (operator == BinaryOp.EQUAL || operator == BinaryOp.NOT_EQUAL)) {
      return identity(left, right, operator == BinaryOp.EQUAL);
    }
    Operand closures = Operand.of(condition, columns, compiler);
    Evaluator test = defersErrors ? deferringErrors(closures.evaluator()) : closures.evaluator();
    if (closures.isUniform() && !condition.hasRandom()) {
      return new Filter(
          frame ->
              (batch, _) -> {
                closures.loader().load(batch, 0, frame);
                return test.test(frame) ? batch.size : 0;
              },
          columns);
    }
    var vectorised = new VectorExpression(condition, closures, columns, compiler);
    return new Filter(frame -> new Test(vectorised, test, frame), columns);
  }

  private static final class Test implements Filter.Selector {
    private final VectorExpression condition;
    private final Evaluator closures;
    private final Frame frame;
    private VectorExpression.@Nullable Run vectors;

    Test(VectorExpression condition, Evaluator closures, Frame frame) {
      this.condition = condition;
      this.closures = closures;
      this.frame = frame;
    }

    @Override
    public int select(Batch batch, int[] kept) {
      if (batch.size >= LEAST_FOR_VECTORS) {
        vectors = vectors == null ? condition.open(frame) : vectors;
        Vector truths = vectors.evaluate(batch);
        if (truths != null && truths.type == VectorType.BOOLEAN) {
          return selectTrue(truths.values, batch.size, kept);
        }
      }
      return selectByRow(closures, condition.closures.loader(), batch, kept, frame);
    }
  }

  private static int selectTrue(long[] truths, int rows, int[] kept) {
    int count = 0;
    for (int row = 0; row < rows; row++) {
      kept[count] = row;
      count += (int) truths[row];
    }
    return count;
  }

  private static int selectByRow(
      Evaluator condition, RowLoader loader, Batch batch, int[] kept, Frame frame) {
    int count = 0;
    for (int row = 0; row < batch.size; row++) {
      loader.load(batch, row, frame);
      kept[count] = row;
      count += condition.test(frame) ? 1 : 0;
    }
    return count;
  }

  private BatchStage byRow(Set<Variable> reads, Evaluator condition) {
    RowLoader loader = columns.loader(reads);
    return new Filter(
        frame -> (batch, kept) -> selectByRow(condition, loader, batch, kept, frame), columns);
  }

  private BatchStage identity(Variable first, Variable second, boolean same) {
    Columns.Reader left = columns.reader(first);
    Columns.Reader right = columns.reader(second);
    return new Filter(
        frame ->
            (batch, kept) -> {
              int count = 0;
              for (int row = 0; row < batch.size; row++) {
                long one = left.id(batch, row, frame);
                long other = right.id(batch, row, frame);
                kept[count] = row;
                count += (one | other) >= 0 && (one == other) == same ? 1 : 0;
              }
              return count;
            },
        columns);
  }

  private static Evaluator deferringErrors(Evaluator condition) {
    return frame -> {
      try {
        return condition.test(frame);
      } catch (QueryException _) {
        frame.deferError();
        return true;
      }
    };
  }

  /**
   * Ends a match. Once any error has been deferred, it tests the conditions again, a row at a time
   * so that a LIMIT can stop before the row that fails.
   */
  public BatchStage recheck(Operator.Recheck recheck) {
    List<Operand> tests =
        recheck.conditions().stream().map(it -> Operand.of(it, columns, compiler)).toList();
    return (frame, next) ->
        batch -> {
          if (!frame.hasDeferredError()) {
            return next.accept(batch);
          }
          var one = new Batch(columns);
          for (int row = 0; row < batch.size; row++) {
            if (passes(tests, batch, row, frame) && !next.accept(one.copy(batch, row, row + 1))) {
              return false;
            }
          }
          return true;
        };
  }

  private static boolean passes(List<Operand> tests, Batch batch, int row, Frame frame) {
    for (Operand test : tests) {
      test.loader().load(batch, row, frame);
      if (!test.evaluator().test(frame)) {
        return false;
      }
    }
    return true;
  }

  private static List<?> edges(Frame frame, Variable variable) {
    Object value = requireNonNull(frame.get(variable));
    return value instanceof List<?> list ? list : List.of(value);
  }

  private static boolean disjoint(List<?> first, List<?> second) {
    return Collections.disjoint(
        first.size() == 1 || second.size() == 1 ? first : new HashSet<>(first), second);
  }
}
