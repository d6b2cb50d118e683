package org.kithdb.internal.cypher.plan;

import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.kithdb.internal.cypher.ast.Expr;
import org.kithdb.internal.cypher.ast.Link;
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
