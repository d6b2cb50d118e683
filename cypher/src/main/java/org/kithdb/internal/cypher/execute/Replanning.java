package org.kithdb.internal.cypher.execute;

import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.kithdb.internal.cypher.graph.Layout;
import org.kithdb.internal.cypher.runtime.Frame;
import org.kithdb.internal.cypher.runtime.Sink;
import org.kithdb.internal.cypher.runtime.Stage;
import org.kithdb.internal.cypher.runtime.StreamingSink;
import org.kithdb.schema.Table;

/**
 * A match in a statement that writes, which is planned again whenever the schema has grown or a
 * table has doubled. A scan that suited an empty table would make the MERGE that fills it
 * quadratic.
 */
final class Replanning implements Stage {
  private static final int SLACK = 16;

  private record Compiled(Layout layout, List<Integer> counts, Stage stage) {
    boolean suits(Layout now, List<Integer> countsNow) {
      return layout == now
          && IntStream.range(0, counts.size())
              .allMatch(i -> countsNow.get(i) <= 2L * counts.get(i) + SLACK);
    }
  }

  private final Function<Frame, Stage> compiler;
  private volatile @Nullable Compiled latest;

  Replanning(Function<Frame, Stage> compiler) {
    this.compiler = compiler;
  }

  private Compiled current(Frame frame) {
    Compiled compiled = latest;
    Layout layout = frame.graph.layout();
    List<Integer> counts =
        Stream.<Table>concat(layout.tables.stream(), layout.relations.stream())
            .map(frame.graph.tx::count)
            .toList();
    if (compiled == null || !compiled.suits(layout, counts)) {
      compiled = new Compiled(layout, counts, compiler.apply(frame));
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
            || frame.graph.writes() >= reviewAt) {
          reviewAt = 2 * frame.graph.writes() + SLACK;
          running = current(frame);
          match = running.stage().open(frame, next);
        }
        return match.accept();
      }
    };
  }
}
