package org.kithdb.internal.cypher.update;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.kithdb.internal.cypher.ast.Variable;
import org.kithdb.internal.cypher.graph.ReusedEdgeIds;
import org.kithdb.internal.cypher.runtime.Compiler;
import org.kithdb.internal.cypher.runtime.Frame;
import org.kithdb.internal.cypher.runtime.Local;
import org.kithdb.internal.cypher.runtime.Sink;
import org.kithdb.internal.cypher.runtime.Stage;
import org.kithdb.internal.cypher.runtime.StreamingSink;
import org.kithdb.schema.Relation;

/**
 * Finds the {@link ReusedEdgeIds} that one run of a FOREACH or a subquery leaves in what its later
 * runs take, or in what its earlier runs gave.
 */
public final class RepeatWatch {
  private static final int NOT_STARTED = -1;
  private static final int BYTES_OF_ENTRY = 80;

  /** The number of deleted single-valued edges before the first run. */
  private final Local<int[]> earlier;

  public RepeatWatch(Compiler compiler) {
    earlier = compiler.local(_ -> new int[] {NOT_STARTED});
  }

  /** Watches what a body reads from its incoming row. */
  public Stage body(Stage body, Iterable<Variable> read) {
    return (frame, next) -> {
      int[] start = frame.local(earlier);
      ReusedEdgeIds reusedEdgeIds = frame.graph.reusedEdgeIds();
      Sink run = body.open(frame, next);
      return Sink.streaming(
          run,
          () -> {
            if (start[0] == NOT_STARTED) {
              start[0] = reusedEdgeIds.count();
            } else if (reusedEdgeIds.count() > start[0]) {
              for (Variable variable : read) {
                HeldEdges.forEach(
                    frame.get(variable), frame, id -> HeldEdges.keepIfVacated(id, start[0], frame));
              }
            }
            return run.accept();
          });
    };
  }

  /** Watches the results of the step that runs the bodies. */
  public Stage step(Stage step, List<Variable> results) {
    return (frame, next) -> step.open(frame, new Results(results, frame, next));
  }

  private final class Results extends StreamingSink {
    private final List<Variable> results;
    private final Frame frame;

    /** The number of deleted single-valued edges when each single-valued edge was first given. */
    private final Map<Long, Integer> given = new HashMap<>();

    Results(List<Variable> results, Frame frame, Sink next) {
      super(next);
      this.results = results;
      this.frame = frame;
    }

    @Override
    public boolean accept() {
      for (Variable result : results) {
        HeldEdges.forEach(frame.get(result), frame, this::note);
      }
      return next.accept();
    }

    private void note(long edge) {
      if (frame.graph.layout().table(edge) instanceof Relation relation
          && relation.isSingle()
          && given.putIfAbsent(edge, frame.graph.reusedEdgeIds().count()) == null) {
        frame.budget.hold(BYTES_OF_ENTRY);
      }
    }

    @Override
    public void finish() {
      given.forEach((edge, count) -> HeldEdges.keepIfVacated(edge, count, frame));
      frame.budget.release((long) BYTES_OF_ENTRY * given.size());
      given.clear();
      frame.local(earlier)[0] = NOT_STARTED;
      super.finish();
    }
  }
}
