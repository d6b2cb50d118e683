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

  /** An inner plan's caller may stop it too. */
  static Lookahead of(List<Planned> rest, boolean isInner) {
    for (Planned planned : rest) {
      switch (planned.operator()) {
        case Operator.Plain(Step.Page page) when page.limit() != null -> {
          return MAY_STOP;
        }
        case Operator.Plain(Step.Aggregate aggregate) when !aggregate.aggregations().isEmpty() -> {
          return BLOCKS;
        }
        case Operator.Sort _ -> {
          return BLOCKS;
        }
        default -> {}
      }
    }
    return isInner ? MAY_STOP : STREAMS;
  }
}
