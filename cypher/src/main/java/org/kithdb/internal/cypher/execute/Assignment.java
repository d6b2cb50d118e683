package org.kithdb.internal.cypher.execute;

import org.jspecify.annotations.Nullable;
import org.kithdb.internal.cypher.ast.Source;
import org.kithdb.internal.cypher.ast.Variable;
import org.kithdb.internal.cypher.runtime.Evaluator;
import org.kithdb.internal.cypher.runtime.Frame;
import org.kithdb.internal.cypher.runtime.Sink;
import org.kithdb.internal.cypher.runtime.SizedList;
import org.kithdb.internal.cypher.runtime.Stage;
import org.kithdb.query.QueryException;

/** Gives a variable its value in each row. */
record Assignment(Variable variable, Evaluator value, Source source) implements Stage {
  @Override
  public Sink open(Frame frame, Sink next) {
    return Sink.streaming(
        next,
        () -> {
          Object result = value.eval(frame);
          assign(frame, result);
          // Many large values in one row must not pass the limit together.
          long bytes =
              result instanceof String || result instanceof SizedList
                  ? frame.budget.sizeOf(result)
                  : 0;
          frame.budget.hold(bytes);
          boolean wanted = next.accept();
          frame.budget.release(bytes);
          return wanted;
        });
  }

  private void assign(Frame frame, @Nullable Object result) {
    try {
      frame.set(variable, result);
    } catch (QueryException e) {
      throw source.error(e.kind(), e.detail(), variable, String.valueOf(e.getMessage()));
    }
  }
}
