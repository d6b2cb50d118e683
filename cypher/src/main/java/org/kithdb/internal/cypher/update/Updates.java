package org.kithdb.internal.cypher.update;

import java.util.function.Consumer;
import org.kithdb.internal.cypher.ast.Step;
import org.kithdb.internal.cypher.runtime.Compiler;
import org.kithdb.internal.cypher.runtime.Frame;
import org.kithdb.internal.cypher.runtime.Sink;
import org.kithdb.internal.cypher.runtime.Stage;

/** Compiles the steps that change the graph. The planner keeps reads apart from them. */
public final class Updates {
  private Updates() {}

  /** The operator of one step. */
  public static Stage compile(Step.Update step, Compiler compiler) {
    return switch (step) {
      case Step.Create it -> forEachRow(new Creation(it, false, compiler)::run);
      case Step.Edits it -> forEachRow(new Editing(it.edits(), compiler)::run);
      case Step.Merge it -> new Merging(it, compiler);
      case Step.Delete it -> new Deletion(it, compiler);
    };
  }

  private static Stage forEachRow(Consumer<Frame> action) {
    return (frame, next) ->
        Sink.streaming(
            next,
            () -> {
              frame.settleDeletions();
              action.accept(frame);
              return next.accept();
            });
  }
}
