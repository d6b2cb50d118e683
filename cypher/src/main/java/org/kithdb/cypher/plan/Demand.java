package org.kithdb.cypher.plan;

import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.kithdb.cypher.ast.Variable;

/**
 * What the later steps want of a match.
 *
 * @param variables those that they read
 * @param ignoresRepeats whether a row that comes twice changes nothing
 */
public record Demand(Set<Variable> variables, boolean ignoresRepeats, @Nullable Cutoff cutoff) {}
