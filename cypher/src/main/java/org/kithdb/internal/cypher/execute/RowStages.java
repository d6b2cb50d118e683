package org.kithdb.internal.cypher.execute;

import java.util.List;
import org.kithdb.internal.cypher.ast.Variable;
import org.kithdb.internal.cypher.runtime.Evaluator;
import org.kithdb.internal.cypher.runtime.Sink;
import org.kithdb.internal.cypher.runtime.Stage;

/** The operators that treat each row alone. */
final class RowStages {
  private RowStages() {}

  static Stage filter(Evaluator condition) {
    return (frame, next) -> Sink.streaming(next, () -> !condition.test(frame) || next.accept());
  }

  /** Null unwinds to no rows, and any other value that is no list to itself. */
  static Stage unwind(Evaluator list, Variable item) {
    return (frame, next) ->
        Sink.streaming(
            next,
            () -> {
              Object value = list.eval(frame);
              for (Object each :
                  value instanceof List<?> items
                      ? items
                      : value == null ? List.of() : List.of(value)) {
                frame.budget.tick();
                frame.set(item, each);
                if (!next.accept()) {
                  return false;
                }
              }
              return true;
            });
  }
}
