package org.kithdb.internal.cypher.execute.path;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.kithdb.Direction;
import org.kithdb.internal.cypher.ast.Variable;
import org.kithdb.internal.cypher.execute.batch.BatchSink;
import org.kithdb.internal.cypher.execute.batch.Producer;
import org.kithdb.internal.cypher.plan.Operator;
import org.kithdb.internal.cypher.plan.Traversal;
import org.kithdb.internal.cypher.runtime.Frame;
import org.kithdb.internal.cypher.vector.Batch;
import org.kithdb.internal.cypher.vector.BatchCompiler;
import org.kithdb.internal.cypher.vector.Columns;
import org.kithdb.internal.cypher.vector.RowLoader;

/**
 * Gives each end of a variable-length link once, by a breadth-first search. A shortest chain
 * repeats no edge, so with a least length of 0 or 1 these are the ends that {@link Walk} would
 * find.
 */
public final class Reach implements Producer.Plan {
  private final Traversal way;
  private final boolean excludesStart;
  private final Columns columns;
  private final Columns.Reader from;
  private final Columns.Reader to;
  private final RowLoader testInputs;
  private final FilteredExpander.Plan expander;
  private final FilteredExpander.Plan back;

  public Reach(Operator.Reach reach, Columns columns, BatchCompiler compiler) {
    way = reach.traversal();
    excludesStart = reach.excludesStart();
    this.columns = columns;
    from = columns.reader(way.from());
    to = columns.reader(way.to());
    testInputs = columns.loader(way.tests().stream().flatMap(it -> it.reads().stream()).toList());
    expander = new FilteredExpander.Plan(way.hopSet(), way.tests(), compiler, compiler.layout());
    back = new FilteredExpander.Plan(way.back(), way.tests(), compiler, compiler.layout());
  }

  @Override
  public List<Variable> adds() {
    return way.into() ? List.of() : List.of(way.to());
  }

  @Override
  public BatchSink open(Frame frame, BatchSink next) {
    return new Run(frame, next);
  }

  private final class Run extends Producer {
    private final SingleSourceSearch search;
    private final int max = way.length().max();
    private @Nullable Cycles cycles;
    private @Nullable Boolean endsAtStart;

    Run(Frame frame, BatchSink next) {
      super(frame, next, columns, way.into() ? 0 : 1);
      search = new SingleSourceSearch(expander.open(frame));
    }

    @Override
    protected boolean produce(Batch in, int row) {
      long start = from.id(in, row, frame);
      if (!search.startFrom(start)) {
        endsAtStart = null;
      }
      if (way.into()) {
        testInputs.load(in, row, frame);
        long end = to.id(in, row, frame);
        return !(end == start ? endsAtStart() : search.advanceTo(end, max)) || added(in, row, 1);
      }
      int given = 1;
      do {
        if (!give(in, row, search.nodes(), given, search.size())) {
          return false;
        }
        given = search.size();
        // Later operators may have loaded other rows.
        testInputs.load(in, row, frame);
      } while (search.advance(max));
      return !endsAtStart() || give(in, row, search.nodes(), 0, 1);
    }

    private boolean endsAtStart() {
      if (excludesStart || way.length().min() == 0) {
        return !excludesStart;
      }
      if (endsAtStart == null) {
        if (cycles == null) {
          cycles = new Cycles(back.open(frame), way.link().direction() != Direction.BOTH);
        }
        endsAtStart = cycles.exists(search, max);
      }
      return endsAtStart;
    }
  }
}
