package org.kithdb.internal.cypher.execute.batch;

import java.util.List;
import org.kithdb.internal.cypher.ast.Variable;
import org.kithdb.internal.cypher.graph.Layout;
import org.kithdb.internal.cypher.plan.Traversal;
import org.kithdb.internal.cypher.runtime.Frame;
import org.kithdb.internal.cypher.runtime.LongList;
import org.kithdb.internal.cypher.vector.Batch;
import org.kithdb.internal.cypher.vector.Columns;

/** Follows one edge from each row. */
public final class Expand implements Producer.Plan {
  private final Traversal way;
  private final Columns columns;
  private final Columns.Reader from;
  private final Expander.Plan hops;

  public Expand(Traversal way, Columns columns, Layout layout) {
    this.way = way;
    this.columns = columns;
    from = columns.reader(way.from());
    hops = new Expander.Plan(way.hopSet(), layout);
  }

  @Override
  public List<Variable> adds() {
    return way.keepsEdge() ? List.of(way.to(), way.link().edge()) : List.of(way.to());
  }

  @Override
  public BatchSink open(Frame frame, BatchSink next) {
    var expander = new BulkExpander(hops.open(frame.graph));
    int first = columns.keptIdCount();
    var out = new Batch(first + (way.keepsEdge() ? 2 : 1), columns.keptValueCount());
    LongList nodes = out.ids[first];
    LongList edges = way.keepsEdge() ? out.ids[first + 1] : null;
    var spare = new LongList();
    return new BatchSink() {
      private int capacity = Producer.FIRST_CAPACITY;

      @Override
      public boolean accept(Batch in) {
        expander.start(from.ids(in, frame, spare), in.size, edges != null);
        for (int count; (count = expander.next(capacity, nodes, edges)) > 0; ) {
          columns.pass(in, expander.origins, count, out);
          capacity = Math.min(Producer.GROWTH * capacity, Batch.FULL);
          frame.budget.tick();
          if (!next.accept(out)) {
            return false;
          }
        }
        return true;
      }
    };
  }
}
