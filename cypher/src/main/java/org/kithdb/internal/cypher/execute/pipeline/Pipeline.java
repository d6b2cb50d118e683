package org.kithdb.internal.cypher.execute.pipeline;

import static java.util.Objects.requireNonNull;

import org.jspecify.annotations.Nullable;
import org.kithdb.internal.cypher.runtime.Frame;
import org.kithdb.internal.cypher.runtime.Sink;
import org.kithdb.internal.cypher.runtime.Stage;
import org.kithdb.internal.cypher.vector.Batch;
import org.kithdb.internal.cypher.vector.RowLoader;

/**
 * A run of batched operators, as one stage among those that work a row at a time. It either runs
 * from each row that comes, or first collects them.
 *
 * @param imports the variables that it collects, or null if it collects no rows
 * @param fallback if not null, then {@code terminal} refuses rows only when it is short of memory,
 *     and the pipeline starts again with this one, which can spill
 */
public record Pipeline(
    Segments segments, @Nullable RowLoader imports, Terminal terminal, @Nullable Terminal fallback)
    implements Stage {
  @Override
  public Sink open(Frame frame, Sink next) {
    return new Run(frame, next);
  }

  private final class Run implements Sink {
    private final Frame frame;
    private final Sink next;
    private final @Nullable RowBuffer incoming;
    private Terminal.Run end;
    private Segments.Run stages;
    private boolean canFallBack = fallback != null;
    private boolean wanted = true;
    private long held;

    Run(Frame frame, Sink next) {
      this.frame = frame;
      this.next = next;
      incoming = imports == null ? null : new RowBuffer(segments.input());
      end = terminal.open(frame, next);
      stages = segments.open(frame, end.target());
    }

    @Override
    public boolean accept() {
      if (incoming == null) {
        return run(null);
      }
      incoming.append(requireNonNull(imports), frame);
      if (incoming.isFull(frame.tuning) && !holdsForRestart(incoming)) {
        // The operator before this one is still at work on the row.
        int size = incoming.rows.size;
        Batch last = new Batch(segments.input()).copy(incoming.rows, size - 1, size);
        drain(incoming);
        imports.load(last, 0, frame);
      }
      return wanted;
    }

    /** Starting again needs every row, so it falls back at once if they do not fit. */
    private boolean holdsForRestart(RowBuffer rows) {
      if (canFallBack && rows.bytes() > held) {
        long more = 2 * rows.bytes() - held;
        if (frame.budget.tryHold(more)) {
          held += more;
        } else {
          fallBack();
        }
      }
      return canFallBack;
    }

    private void fallBack() {
      canFallBack = false;
      end = requireNonNull(fallback).open(frame, next);
      stages = segments.open(frame, end.target());
    }

    private boolean run(@Nullable RowBuffer rows) {
      boolean isWanted = stages.from(rows);
      if (isWanted || !canFallBack) {
        return isWanted;
      }
      fallBack();
      return stages.from(rows);
    }

    private void drain(RowBuffer rows) {
      wanted = wanted && (rows.rows.size == 0 || run(rows));
      rows.clear();
      frame.budget.release(held);
      held = 0;
    }

    @Override
    public void finish() {
      if (incoming != null) {
        drain(incoming);
        wanted = true;
      }
      frame.graph.requireRunning();
      end.finish().run();
    }
  }
}
