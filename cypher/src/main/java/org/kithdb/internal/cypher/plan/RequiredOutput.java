package org.kithdb.internal.cypher.plan;

import java.util.HashSet;
import java.util.List;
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
    @Nullable TopKCutoff cutoff) {

  /** The same, with more variables that are read whole. */
  RequiredOutput and(List<Variable> more) {
    if (more.isEmpty()) {
      return this;
    }
    Set<Variable> read = new HashSet<>(variables);
    read.addAll(more);
    Set<Variable> onlyMeasured = new HashSet<>(measured);
    more.forEach(onlyMeasured::remove);
    return new RequiredOutput(read, onlyMeasured, ignoresRepeats, cutoff);
  }
}
