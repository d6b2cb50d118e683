package org.kithdb.internal.cypher.plan;

import java.util.List;
import java.util.Map;
import java.util.Set;
import org.kithdb.internal.cypher.ast.Variable;

/**
 * A plan for a part of a pattern.
 *
 * @param missing the nodes and edges that it has not settled
 * @param pending the conditions that it has not tested
 * @param all how many matches it would give with no cutoff
 * @param share the part of those that a top-k's cutoff lets through
 * @param weight how many matches each of its rows stands for
 * @param jumps for each node or edge, how often it changes to one that lies elsewhere in memory
 */
record PartialPlan(
    List<Planned> plan,
    Set<Variable> missing,
    List<Condition> pending,
    double all,
    double share,
    double weight,
    Map<Variable, Double> jumps,
    double cost) {
  double rows() {
    return all * share / weight;
  }

  boolean has(Variable variable) {
    return !missing.contains(variable);
  }

  /** Whether it lacks {@code last}, and no other of the variables. */
  boolean hasAllBut(Set<Variable> variables, Variable last) {
    return variables.contains(last)
        && variables.stream().allMatch(variable -> variable.equals(last) || has(variable));
  }

  /** How many of some rows would miss the cache on what belongs to a node or an edge. */
  double misses(Variable entity, double rows) {
    return Math.min(rows, jumps.getOrDefault(entity, rows));
  }

  /** What it costs to find a node's list in each row. */
  double seekCost(Variable node) {
    return rows() * Costs.CACHED_SEEK
        + misses(node, rows()) * (Costs.LIST_SEEK - Costs.CACHED_SEEK);
  }
}
