package org.kithdb.internal.cypher.execute;

import java.util.List;
import org.kithdb.internal.cypher.ast.Step;
import org.kithdb.internal.cypher.plan.Operator;
import org.kithdb.internal.cypher.plan.Planned;

/** What the operators from some point of a plan on do with the rows that reach them. */
enum Lookahead {
  /** One of them takes every row before it gives any. */
  BLOCKS,

  /** They pass every row on, as it comes. */
  STREAMS,

  /** They may want only the first few. */
  MAY_STOP;

  /**
   * One for each position of a plan, and one for its end. An inner plan's caller may stop it too.
   */
  static Lookahead[] along(List<Planned> plan, boolean isInner) {
    var all = new Lookahead[plan.size() + 1];
    all[plan.size()] = isInner ? MAY_STOP : STREAMS;
    for (int at = plan.size() - 1; at >= 0; at--) {
      all[at] =
          switch (plan.get(at).operator()) {
            case Operator.Plain(Step.Page page) when page.limit() != null -> MAY_STOP;
            case Operator.Plain(Step.Aggregate it) when !it.aggregations().isEmpty() -> BLOCKS;
            case Operator.Sort _ -> BLOCKS;
            default -> all[at + 1];
          };
    }
    return all;
  }
}
