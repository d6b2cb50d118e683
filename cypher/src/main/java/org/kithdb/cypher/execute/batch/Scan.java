package org.kithdb.cypher.execute.batch;

import java.util.List;
import org.kithdb.cypher.ast.Variable;
import org.kithdb.cypher.plan.Operator;
import org.kithdb.cypher.runtime.Frame;

/** Gives every node of some tables. */
record Scan(Operator.Scan scan, Columns columns) implements Producer.Plan {
  @Override
  public List<Variable> adds() {
    return List.of(scan.node());
  }

  @Override
  public BatchSink open(Frame frame, BatchSink next) {
    return new Producer(frame, next, columns, 1) {
      @Override
      protected boolean produce(Batch in, int row) {
        return scan.tables().stream().allMatch(table -> giveAll(in, row, table));
      }
    };
  }
}
