package org.kithdb.internal.cypher.execute.batch;

import java.util.List;
import org.kithdb.internal.cypher.ast.Variable;
import org.kithdb.internal.cypher.plan.Operator;
import org.kithdb.internal.cypher.runtime.Frame;

/** Gives the nodes of some tables, or those of them that bear a label. */
record Scan(Operator.Scan scan, Columns columns) implements Producer.Plan {
  @Override
  public List<Variable> adds() {
    return List.of(scan.node());
  }

  @Override
  public BatchSink open(Frame frame, BatchSink next) {
    return new Producer(frame, next, columns, 1) {
      @Override
      protected boolean produce(IdBatch in, int row) {
        return giveAll(in, row, scan.nodes());
      }
    };
  }
}
