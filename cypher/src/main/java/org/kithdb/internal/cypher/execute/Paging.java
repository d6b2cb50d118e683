package org.kithdb.internal.cypher.execute;

import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;
import org.kithdb.internal.cypher.ast.Expr;
import org.kithdb.internal.cypher.ast.Source;
import org.kithdb.internal.cypher.ast.Step;
import org.kithdb.internal.cypher.runtime.Compiler;
import org.kithdb.internal.cypher.runtime.Evaluator;
import org.kithdb.internal.cypher.runtime.Frame;
import org.kithdb.internal.cypher.runtime.Sink;
import org.kithdb.internal.cypher.runtime.Stage;
import org.kithdb.query.QueryException;

/** SKIP and LIMIT. */
final class Paging implements Stage {
  private final ToLongFunction<Frame> skip;
  private final ToLongFunction<Frame> limit;

  Paging(Step.Page page, Compiler compiler) {
    skip = count("SKIP", page.skip(), 0, compiler);
    limit = count("LIMIT", page.limit(), Long.MAX_VALUE, compiler);
  }

  private static ToLongFunction<Frame> count(
      String keyword, @Nullable Expr expression, long otherwise, Compiler compiler) {
    if (expression == null) {
      return _ -> otherwise;
    }
    Evaluator evaluator = compiler.expression(expression);
    Source source = compiler.source();
    return frame -> {
      Object value = evaluator.eval(frame);
      if (value instanceof Long rows && rows >= 0) {
        return rows;
      }
      throw source.error(
          QueryException.Kind.SYNTAX,
          value instanceof Long ? "NegativeIntegerArgument" : "InvalidArgumentType",
          expression,
          keyword + " needs a whole number that is not negative.");
    };
  }

  /** How many rows it needs to see. */
  long end(Frame frame) {
    long end = skip.applyAsLong(frame) + limit.applyAsLong(frame);
    return end < 0 ? Long.MAX_VALUE : end;
  }

  @Override
  public Sink open(Frame frame, Sink next) {
    long start = skip.applyAsLong(frame);
    long end = end(frame);
    return new Sink() {
      private long seen;

      @Override
      public boolean accept() {
        seen++;
        return seen <= end && (seen <= start || next.accept()) && seen < end;
      }

      @Override
      public void finish() {
        seen = 0;
        next.finish();
      }
    };
  }
}
