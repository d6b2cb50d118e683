package org.kithdb.internal.cypher.execute.batch;

import java.util.List;
import org.kithdb.internal.cypher.ast.Variable;
import org.kithdb.internal.cypher.plan.Operator;
import org.kithdb.internal.cypher.runtime.Frame;
import org.kithdb.internal.cypher.vector.Batch;
import org.kithdb.internal.cypher.vector.Columns;

/** Adds some of the ends of the edges that an {@link EdgeScan} has given. */
public record EdgeEnds(Operator.EdgeScan scan, List<Variable> adds, Columns columns)
    implements Producer.Plan {
  @Override
  public BatchSink open(Frame frame, BatchSink next) {
    int edgeColumn = columns.of(scan.link().edge());
    int first = columns.keptIdCount();
    var out = new Batch(first + adds.size(), columns.keptValueCount());
    return in -> {
      columns.passAll(in, out);
      long[] edges = in.column(edgeColumn);
      for (int i = 0; i < adds.size(); i++) {
        long[] ends = out.column(first + i, in.size);
        if (adds.get(i).equals(scan.source())) {
          scan.relation().gatherSources(edges, in.size, ends, frame.graph.reader.version);
        } else {
          scan.relation().gatherTargets(edges, in.size, ends, frame.graph.reader.version);
        }
      }
      return next.accept(out);
    };
  }
}
