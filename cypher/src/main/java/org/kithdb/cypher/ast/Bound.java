package org.kithdb.cypher.ast;

import java.util.List;

/**
 * A query with its names resolved and its meaning checked. It does not depend on any schema.
 *
 * @param columns the result's names; none without RETURN
 * @param outputs each column's variable
 * @param parameters the variables to fill before the first step
 * @param slots a bound above every variable's slot
 */
public record Bound(
    List<Step> steps,
    List<String> columns,
    List<Variable> outputs,
    List<Variable> parameters,
    int slots,
    Source source) {}
