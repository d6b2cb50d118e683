package org.kithdb.internal.cypher.execute.pipeline;

import java.util.Collection;
import org.kithdb.internal.cypher.ast.Variable;
import org.kithdb.internal.cypher.execute.batch.BatchSink;
import org.kithdb.internal.cypher.runtime.Frame;
import org.kithdb.internal.cypher.runtime.Sink;
import org.kithdb.internal.cypher.runtime.Stage;
import org.kithdb.internal.cypher.vector.Columns;
import org.kithdb.internal.cypher.vector.RowLoader;

/** The compiled end of a pipeline, which gives rows to the operators after it. */
@FunctionalInterface
public interface Terminal {
  /** A running one. Its {@code finish} is that of a {@link Sink}. */
  record Run(Target<?> target, Runnable finish) {}

  Run open(Frame frame, Sink next);

  /** Gives each row as often as its weight says. */
  static Terminal rows(Columns columns, Collection<Variable> live) {
    RowLoader loader = columns.loader(live);
    int weights = columns.of(Columns.WEIGHT);
    return (frame, next) ->
        new Run(new Gather(columns, unbatch(loader, weights, frame, next)), next::finish);
  }

  /** The same, with an operator after it. */
  default Terminal then(Stage stage) {
    return (frame, next) -> open(frame, stage.open(frame, next));
  }

  private static BatchSink unbatch(RowLoader loader, int weights, Frame frame, Sink next) {
    return batch -> {
      for (int row = 0; row < batch.size; row++) {
        for (long left = weights < 0 ? 1 : batch.column(weights)[row]; left > 0; left--) {
          loader.load(batch, row, frame);
          frame.graph.requireRunning();
          if (!next.accept()) {
            return false;
          }
        }
      }
      return true;
    };
  }
}
