package org.kithdb.internal.cypher.execute;

import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.kithdb.internal.cypher.graph.Layout;
import org.kithdb.internal.cypher.plan.Assumptions;
import org.kithdb.internal.cypher.runtime.Frame;
import org.kithdb.internal.cypher.runtime.Sink;
import org.kithdb.internal.cypher.runtime.Stage;
import org.kithdb.internal.cypher.runtime.StreamingSink;

/**
 * A match in a statement that writes, which is planned again whenever its {@link Assumptions} fail.
 * A scan that suited an empty table would make the MERGE that fills it quadratic.
 */
final class Replanning implements Stage {
  private static final int SLACK = 16;

  record Compiled(Layout layout, Assumptions assumptions, Stage stage) {}

  private final Function<Frame, Compiled> compiler;
  private volatile @Nullable Compiled latest;

  Replanning(Function<Frame, Compiled> compiler) {
    this.compiler = compiler;
  }

  private Compiled current(Frame frame) {
    Compiled compiled = latest;
    if (compiled == null
        || compiled.layout() != frame.graph.layout()
        || !compiled.assumptions().suit(frame.graph)) {
      compiled = compiler.apply(frame);
      latest = compiled;
    }
    return compiled;
  }

  /** A match holds no rows back, so its sinks can be dropped without being finished. */
  @Override
  public Sink open(Frame frame, Sink next) {
    return new StreamingSink(next) {
      private @Nullable Compiled running;
      private long reviewAt;
      private Sink match = next;

      @Override
      public boolean accept() {
        if (running == null
            || running.layout() != frame.graph.layout()
            || frame.graph.writes() >= reviewAt
            || !running.assumptions().areTrue(frame.graph)) {
          reviewAt = 2 * frame.graph.writes() + SLACK;
          running = current(frame);
          match = running.stage().open(frame, next);
        }
        return match.accept();
      }
    };
  }
}
