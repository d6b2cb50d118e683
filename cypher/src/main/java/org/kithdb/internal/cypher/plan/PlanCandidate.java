package org.kithdb.internal.cypher.plan;

import java.util.List;
import org.kithdb.internal.cypher.ast.Variable;

/**
 * One way to match more of a pattern.
 *
 * @param assigns the nodes and the links' edges that it settles
 * @param absorbs the conditions that it leaves no need to test
 * @param seeks the conditions that it narrows its rows by, but that are still tested
 * @param cost what it takes before its first row, over all incoming rows
 * @param costEach what it takes for each row that it gives
 */
record PlanCandidate(
    Operator operator,
    List<Variable> assigns,
    List<Condition> absorbs,
    List<Condition> seeks,
    double cost,
    double costEach) {}
