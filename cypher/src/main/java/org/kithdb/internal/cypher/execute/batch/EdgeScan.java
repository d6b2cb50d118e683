package org.kithdb.internal.cypher.execute.batch;

import java.util.List;
import org.kithdb.internal.cypher.ast.Variable;
import org.kithdb.internal.cypher.plan.Operator;
import org.kithdb.internal.cypher.runtime.Frame;
import org.kithdb.internal.cypher.runtime.LongList;
import org.kithdb.internal.cypher.vector.Batch;
import org.kithdb.internal.cypher.vector.Columns;

/** Gives a relation's edges in the order of their rows, in which their properties lie too. */
public record EdgeScan(Operator.EdgeScan scan, Columns columns)
    implements Producer.Plan, Splittable {
  /** {@link EdgeEnds} adds the ends, once the edges have been filtered. */
  @Override
  public List<Variable> adds() {
    return List.of(scan.link().edge());
  }

  @Override
  public long size(Frame frame) {
    return frame.graph.tx.rowLimit(scan.relation());
  }

  @Override
  public BatchSink open(Frame frame, BatchSink next) {
    return new Run(frame, next);
  }

  @Override
  public Reader reader(Frame frame, BatchSink next) {
    var run = new Run(frame, next);
    Batch start = Batch.ofOneRow();
    return (from, to) -> run.produce(start, 0, (int) from, (int) to) && run.flush(start);
  }

  private final class Run extends Producer {
    Run(Frame frame, BatchSink next) {
      super(frame, next, columns, 1);
    }

    @Override
    protected boolean produce(Batch in, int row) {
      return produce(in, row, 0, (int) size(frame));
    }

    boolean produce(Batch in, int row, int from, int to) {
      LongList edges = column(0);
      for (int at = from, count; at < to; at += count) {
        int before = edges.size;
        count = Math.min(capacity - waiting(), to - at);
        TableRows.append(scan.relation(), at, at + count, edges, frame.graph);
        if (!added(in, row, edges.size - before)) {
          return false;
        }
      }
      return true;
    }
  }
}
