package org.kithdb.internal.cypher.plan;

import java.util.Set;
import org.kithdb.internal.cypher.ast.Variable;

/**
 * An operator, and how many rows it is expected to give.
 *
 * @param live at least the variables that are read after it
 */
public record Planned(Operator operator, double rows, Set<Variable> live) {
  /** For {@link Dataflow#withLiveness} to complete. */
  Planned(Operator operator, double rows) {
    this(operator, rows, Set.of());
  }
}
