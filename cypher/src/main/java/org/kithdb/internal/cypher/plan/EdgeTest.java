package org.kithdb.internal.cypher.plan;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.kithdb.Direction;
import org.kithdb.internal.cypher.ast.Expr;
import org.kithdb.internal.cypher.ast.Link;
import org.kithdb.internal.cypher.ast.Route;
import org.kithdb.internal.cypher.ast.UnaryOp;
import org.kithdb.internal.cypher.ast.Variable;

/** A condition on each edge of a chain, which can be tried before the chain is whole. */
public record EdgeTest(Variable edge, Expr condition) {
  /** The test within {@code all(e IN edges WHERE ...)}, if a condition has that form. */
  static @Nullable EdgeTest within(Expr condition, Link link) {
    if (condition
            instanceof Expr.Comprehension(var kind, Variable item, Expr list, Expr where, var _)
        && where != null
        && isEdgesOf(list, link)
        && !where.reads().contains(link.edge())) {
      return switch (kind) {
        case ALL -> new EdgeTest(item, where);
        case NONE -> new EdgeTest(item, new Expr.Unary(UnaryOp.NOT, where));
        default -> null;
      };
    }
    return null;
  }

  /** The tests that say all that a route does, if it only repeats an edge that they can judge. */
  static @Nullable List<EdgeTest> insteadOf(Route route) {
    Route.Segment segment = route.segments().getFirst();
    if (route.segments().size() > 1
        || !route.conditions().isEmpty()
        || segment.width() != 1
        || segment.body().nodes().size() != 2
        || route.summary().hasRandom()) {
      return null;
    }
    Link hop = segment.body().links().getFirst();
    Variable source = hop.direction() == Direction.IN ? hop.right() : hop.left();
    List<EdgeTest> tests = new ArrayList<>();
    for (Expr condition : segment.body().conditions()) {
      // Without an arrow, an edge does not tell which of its ends is which.
      if (hop.direction() == Direction.BOTH
          && !Collections.disjoint(condition.reads(), segment.nodes())) {
        return null;
      }
      Expr withSource = withEnd(source, "startnode", hop.edge(), condition);
      tests.add(
          new EdgeTest(
              hop.edge(), withEnd(hop.otherEnd(source), "endnode", hop.edge(), withSource)));
    }
    return tests;
  }

  /** As {@code all(node IN [end(edge)] WHERE condition)}, if the condition reads the node. */
  private static Expr withEnd(Variable node, String end, Variable edge, Expr condition) {
    var list = new Expr.ListOf(List.of(new Expr.Invocation(end, false, List.of(edge))));
    return condition.reads().contains(node)
        ? new Expr.Comprehension(Expr.Comprehension.Kind.ALL, node, list, condition, null)
        : condition;
  }

  private static boolean isEdgesOf(Expr list, Link link) {
    return list.equals(link.edge())
        || (list instanceof Expr.Invocation call
            && call.name().equals("relationships")
            && call.arguments().getFirst() instanceof Expr.PathOf path
            && path.hops().equals(List.of(link.edge())));
  }

  /** What it reads besides the edge. */
  public Set<Variable> reads() {
    Set<Variable> reads = condition.reads();
    reads.remove(edge);
    return reads;
  }
}
