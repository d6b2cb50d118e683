package org.kithdb.internal.cypher.execute.batch;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.kithdb.internal.cypher.ast.Variable;
import org.kithdb.internal.cypher.graph.Layout;
import org.kithdb.internal.cypher.plan.Traversal;
import org.kithdb.internal.cypher.runtime.Frame;
import org.kithdb.internal.cypher.runtime.LongList;

/** Follows one edge from each row. */
final class Expand implements Producer.Plan {
  private final Traversal way;
  private final Columns columns;
  private final Columns.Reader from;
  private final Columns.Reader to;
  private final Expander.Plan expander;

  Expand(Traversal way, Columns columns, Layout layout) {
    this.way = way;
    this.columns = columns;
    from = columns.reader(way.from());
    to = columns.reader(way.to());
    expander = new Expander.Plan(way.hopSet(), layout);
  }

  @Override
  public List<Variable> adds() {
    return List.<Variable>of(way.to(), way.link().edge())
        .subList(way.into() ? 1 : 0, way.keepsEdge() ? 2 : 1);
  }

  @Override
  public BatchSink open(Frame frame, BatchSink next) {
    Expander edges = expander.open(frame.graph.tx);
    if (way.into()) {
      return new Producer(frame, next, columns, way.keepsEdge() ? 1 : 0) {
        private final LongList found = way.keepsEdge() ? column(0) : new LongList();

        @Override
        protected boolean produce(IdBatch in, int row) {
          found.size = way.keepsEdge() ? found.size : 0;
          return added(
              in, row, edges.between(from.id(in, row, frame), to.id(in, row, frame), found));
        }
      };
    }
    return new Producer(frame, next, columns, way.keepsEdge() ? 2 : 1) {
      private final LongList nodes = column(0);
      private final @Nullable LongList kept = way.keepsEdge() ? column(1) : null;

      @Override
      protected boolean produce(IdBatch in, int row) {
        return added(in, row, edges.from(from.id(in, row, frame), nodes, kept));
      }
    };
  }
}
