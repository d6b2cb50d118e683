package org.kithdb.cypher.execute;

import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.kithdb.cypher.graph.Layout;
import org.kithdb.cypher.runtime.Frame;
import org.kithdb.cypher.runtime.Relay;
import org.kithdb.cypher.runtime.Sink;
import org.kithdb.cypher.runtime.Stage;

/** A match in a statement that writes, which is planned again whenever the schema has grown. */
final class Replanning implements Stage {
  private record Compiled(Layout layout, Stage stage) {}

  private final Function<Frame, Stage> compiler;
  private volatile @Nullable Compiled latest;

  Replanning(Function<Frame, Stage> compiler) {
    this.compiler = compiler;
  }

  private Compiled current(Frame frame) {
    Compiled compiled = latest;
    if (compiled == null || compiled.layout() != frame.graph.layout()) {
      compiled = new Compiled(frame.graph.layout(), compiler.apply(frame));
      latest = compiled;
    }
    return compiled;
  }

  /** A match holds no rows back, so its sinks can be dropped without being finished. */
  @Override
  public Sink open(Frame frame, Sink next) {
    return new Relay(next) {
      private @Nullable Layout layout;
      private Sink match = next;

      @Override
      public boolean accept() {
        if (layout != frame.graph.layout()) {
          layout = frame.graph.layout();
          match = current(frame).stage().open(frame, next);
        }
        return match.accept();
      }
    };
  }
}
