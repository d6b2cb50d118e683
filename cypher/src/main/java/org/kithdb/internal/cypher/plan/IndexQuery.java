package org.kithdb.internal.cypher.plan;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.kithdb.internal.cypher.ast.Expr;
import org.kithdb.internal.index.ValueIndex;

/**
 * What a match asks of an index: values for its leading properties, of which one may be a list of
 * choices, and then perhaps bounds or a prefix for the next.
 *
 * @param cutoff the top-k's, if it is on that next property, so that the reading can end early
 */
public record IndexQuery(
    ValueIndex index,
    List<Comparison> leading,
    @Nullable Comparison min,
    @Nullable Comparison max,
    @Nullable Expr prefix,
    @Nullable TopKCutoff cutoff) {
  @Override
  public String toString() {
    return index.scope().label()
        + "("
        + String.join(", ", index.scope().properties())
        + ")"
        + (prefix != null ? ", a prefix" : min != null || max != null ? ", a range" : "")
        + (cutoff == null ? "" : ", up to the top's cutoff");
  }
}
