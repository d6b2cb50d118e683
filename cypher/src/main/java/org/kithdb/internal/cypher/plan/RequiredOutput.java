package org.kithdb.internal.cypher.plan;

import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.kithdb.internal.cypher.ast.Variable;

/**
 * What the later steps want of a match.
 *
 * @param variables those that they read
 * @param measured those of them, lists of edges, of which they read only the size
 * @param ignoresRepeats whether a row that comes twice changes nothing
 */
public record RequiredOutput(
    Set<Variable> variables,
    Set<Variable> measured,
    boolean ignoresRepeats,
    @Nullable TopKCutoff cutoff) {}
