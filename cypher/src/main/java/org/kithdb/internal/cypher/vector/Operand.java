package org.kithdb.internal.cypher.vector;

import org.jspecify.annotations.Nullable;
import org.kithdb.internal.cypher.ast.Expr;
import org.kithdb.internal.cypher.runtime.Compiler;
import org.kithdb.internal.cypher.runtime.Evaluator;
import org.kithdb.internal.cypher.runtime.Frame;
import org.kithdb.query.QueryException;

/** An expression that closures evaluate for one row of a batch. */
public record Operand(Evaluator evaluator, RowLoader loader) {
  public static Operand of(Expr expression, Columns columns, Compiler compiler) {
    return new Operand(compiler.expression(expression), columns.loader(expression.reads()));
  }

  /** Whether it has one value for a whole batch. */
  public boolean isUniform() {
    return loader.isUniform();
  }

  public @Nullable Object eval(Batch batch, int row, Frame frame) {
    loader.load(batch, row, frame);
    return evaluator.eval(frame);
  }

  /** The value, or its error. A seek then gives every node, and leaves the error to its filter. */
  public @Nullable Object tryEval(Batch batch, int row, Frame frame) {
    try {
      return eval(batch, row, frame);
    } catch (QueryException e) {
      return e;
    }
  }
}
