package org.kithdb.internal.cypher.plan;

import java.util.Set;
import org.kithdb.internal.cypher.ast.Expr;
import org.kithdb.internal.cypher.ast.Variable;

/** A test that a match must pass. */
public sealed interface Condition {
  record Test(Expr expression) implements Condition {}

  /** Two links share no edge. Each variable is an edge or a list of them. */
  record Disjoint(Variable first, Variable second) implements Condition {}

  /** The node is not one that an earlier DELETE left in place for the sake of its edges. */
  record Undeleted(Variable node) implements Condition {}

  /** The row can still make a later top-k. */
  record Within(TopKCutoff cutoff) implements Condition {}

  default Set<Variable> reads() {
    return switch (this) {
      case Test it -> it.expression().reads();
      case Disjoint it -> Set.of(it.first(), it.second());
      case Undeleted it -> Set.of(it.node());
      case Within it -> Set.of(it.cutoff().owner());
    };
  }
}
