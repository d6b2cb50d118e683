package org.kithdb.internal.cypher.plan;

import java.util.List;
import java.util.Set;
import org.kithdb.internal.cypher.ast.Variable;

/**
 * A plan for a part of a pattern.
 *
 * @param missing the nodes and edges that it has not settled
 * @param pending the conditions that it has not tested
 * @param all how many rows it would give with no cutoff
 * @param share the part of those that a top-k's cutoff lets through
 */
record PartialPlan(
    List<Planned> plan,
    Set<Variable> missing,
    List<Condition> pending,
    double all,
    double share,
    double cost) {
  double rows() {
    return all * share;
  }

  boolean has(Variable variable) {
    return !missing.contains(variable);
  }

  /** Whether it lacks {@code last}, and no other of the variables. */
  boolean hasAllBut(Set<Variable> variables, Variable last) {
    return variables.contains(last)
        && variables.stream().allMatch(variable -> variable.equals(last) || has(variable));
  }
}
