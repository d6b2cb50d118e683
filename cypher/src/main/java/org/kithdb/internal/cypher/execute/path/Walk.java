package org.kithdb.internal.cypher.execute.path;

import org.kithdb.internal.cypher.ast.Length;
import org.kithdb.internal.cypher.graph.Layout;
import org.kithdb.internal.cypher.plan.Traversal;
import org.kithdb.internal.cypher.runtime.Compiler;
import org.kithdb.internal.cypher.runtime.Frame;
import org.kithdb.internal.cypher.runtime.Sink;
import org.kithdb.internal.cypher.runtime.Stage;

/** Gives a row for every chain that matches a variable-length link. */
public final class Walk implements Stage {
  private final Traversal way;
  private final FilteredExpander.Plan expander;

  public Walk(Traversal way, Compiler compiler, Layout layout) {
    this.way = way;
    expander = new FilteredExpander.Plan(way.hopSet(), way.tests(), compiler, layout);
  }

  @Override
  public Sink open(Frame frame, Sink next) {
    var trails = new Trails(expander.open(frame));
    int to = way.to().slot();
    boolean forward = way.from().equals(way.link().left());
    Length length = way.length();
    Trails.Visitor give =
        (end, _, _) -> {
          if (way.into() && end != frame.ids[to]) {
            return true;
          }
          frame.ids[to] = end;
          if (way.keepsEdge()) {
            frame.set(way.link().edge(), trails.current().edges(forward));
          }
          return next.accept();
        };
    return Sink.streaming(
        next, () -> trails.visit(frame.ids[way.from().slot()], length.min(), length.max(), give));
  }
}
