package org.kithdb.internal.cypher.update;

import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.kithdb.internal.cypher.ast.Variable;
import org.kithdb.internal.cypher.graph.ReusedEdgeIds;
import org.kithdb.internal.cypher.runtime.Compiler;
import org.kithdb.internal.cypher.runtime.Frame;
import org.kithdb.internal.cypher.runtime.Local;
import org.kithdb.internal.cypher.runtime.Sink;
import org.kithdb.internal.cypher.runtime.Stage;
import org.kithdb.internal.cypher.runtime.StreamingSink;

/** Finds the {@link ReusedEdgeIds} that a step leaves in the rows that outlive it. */
public final class DeletionWatch {
  private static final int NOT_STARTED = -1;

  /** The number of deleted single-valued edges before the step's first row. */
  private final Local<int[]> earlier;

  public DeletionWatch(Compiler compiler) {
    earlier = compiler.local(_ -> new int[] {NOT_STARTED});
  }

  /** Goes before the step. */
  public Stage before() {
    return (frame, next) -> {
      int[] start = frame.local(earlier);
      return Sink.streaming(
          next,
          () -> {
            if (start[0] == NOT_STARTED) {
              start[0] = frame.graph.reusedEdgeIds().count();
            }
            return next.accept();
          });
    };
  }

  /** Goes after the barrier that follows the step, and looks at what is read from there on. */
  public Stage after(List<Variable> read) {
    return (frame, next) -> new Search(read, frame, next);
  }

  private final class Search extends StreamingSink {
    private final List<Variable> read;
    private final Frame frame;
    private final int[] start;

    /** Rows often share a long list, which is searched once. */
    private final @Nullable Object[] searched;

    Search(List<Variable> read, Frame frame, Sink next) {
      super(next);
      this.read = read;
      this.frame = frame;
      start = frame.local(earlier);
      searched = new Object[read.size()];
    }

    @Override
    @SuppressWarnings("ReferenceEquality")
    public boolean accept() {
      for (int i = 0; frame.graph.reusedEdgeIds().count() > start[0] && i < searched.length; i++) {
        Object value = frame.get(read.get(i));
        if (value != searched[i]) {
          searched[i] = value;
          HeldEdges.forEach(value, frame, id -> HeldEdges.keepIfVacated(id, start[0], frame));
        }
      }
      return next.accept();
    }

    @Override
    public void finish() {
      start[0] = NOT_STARTED;
      Arrays.fill(searched, null);
      super.finish();
    }
  }
}
