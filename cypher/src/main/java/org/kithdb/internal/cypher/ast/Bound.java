package org.kithdb.internal.cypher.ast;

import java.util.List;
import java.util.Set;

/**
 * A query with its names resolved and its meaning checked. It does not depend on any schema.
 *
 * @param columns the result's names; none without RETURN
 * @param outputs each column's variable
 * @param parameters the variables to fill before the first step
 * @param omissible the parameters that are null if they are not given
 * @param slots a bound above every variable's slot
 * @param hasEdges whether any pattern has a relationship
 */
public record Bound(
    List<Step> steps,
    List<String> columns,
    List<Variable> outputs,
    List<Variable> parameters,
    Set<String> omissible,
    int slots,
    boolean hasEdges,
    Source source) {}
