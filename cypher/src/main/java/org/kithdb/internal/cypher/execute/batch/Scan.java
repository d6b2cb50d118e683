package org.kithdb.internal.cypher.execute.batch;

import java.util.List;
import org.kithdb.internal.catalog.LabelPredicate;
import org.kithdb.internal.cypher.ast.Variable;
import org.kithdb.internal.cypher.runtime.Frame;
import org.kithdb.internal.cypher.vector.Batch;
import org.kithdb.internal.cypher.vector.Columns;

/** Gives the nodes of some tables, or those of them that bear a label. */
public record Scan(Variable node, List<LabelPredicate> parts, Columns columns)
    implements Producer.Plan, Splittable {
  @Override
  public List<Variable> adds() {
    return List.of(node);
  }

  @Override
  public long size(Frame frame) {
    return parts.stream().mapToLong(part -> frame.graph.tx.rowLimit(part.table())).sum();
  }

  @Override
  public BatchSink open(Frame frame, BatchSink next) {
    return new Run(frame, next);
  }

  @Override
  public Reader reader(Frame frame, BatchSink next) {
    var run = new Run(frame, next);
    Batch start = Batch.ofOneRow();
    return (from, to) -> run.produce(start, 0, from, to) && run.flush(start);
  }

  private final class Run extends Producer {
    Run(Frame frame, BatchSink next) {
      super(frame, next, columns, 1);
    }

    @Override
    protected boolean produce(Batch in, int row) {
      return produce(in, row, 0, Long.MAX_VALUE);
    }

    /** The tables' rows have consecutive positions. */
    boolean produce(Batch in, int row, long from, long to) {
      long first = 0;
      for (LabelPredicate part : parts) {
        int rows = frame.graph.tx.rowLimit(part.table());
        int start = Math.clamp(from - first, 0, rows);
        if (!giveRange(in, row, part, start, Math.clamp(to - first, 0, rows))) {
          return false;
        }
        first += rows;
      }
      return true;
    }
  }
}
