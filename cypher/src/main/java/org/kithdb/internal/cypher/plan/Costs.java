package org.kithdb.internal.cypher.plan;

import org.kithdb.internal.cypher.ast.BinaryOp;
import org.kithdb.internal.cypher.ast.Expr;
import org.kithdb.internal.cypher.ast.Variable;

/** What operators cost, in about the time that reading one entry of a list takes. */
final class Costs {
  static final double ENTRY = 1;
  static final double SINGLE_HOP = 4;
  static final double LIST_SEEK = 20;
  static final double CACHED_SEEK = 5;
  static final double LIST_SEARCH = 12;
  static final double MARK = 2;
  static final double SCANNED_EDGE = 2;
  static final double INDEX_SEEK = 40;
  static final double REPEATED_INDEX_SEEK = 120;
  static final double CHAIN = 8;
  static final double ITERATION = 40;
  static final double CACHE_MISS = 12;
  static final double CACHED_ROWS = 1_000_000;
  static final double SHORTEST = 2000;
  private static final double BATCH_FILTER = 3;
  private static final double EXPRESSION = 15;
  private static final double SUBQUERY = 100;

  private Costs() {}

  static double of(Condition condition) {
    if (!(condition instanceof Condition.Test(Expr test))) {
      return condition instanceof Condition.Within ? BATCH_FILTER : ENTRY;
    }
    if (test.contains(Expr.Subquery.class::isInstance)) {
      return SUBQUERY;
    }
    if (test.children().stream().allMatch(Variable.class::isInstance)) {
      return test instanceof Expr.Binary it && it.operator() == BinaryOp.IN ? BATCH_FILTER : ENTRY;
    }
    return condition.reads().stream().anyMatch(read -> Comparison.of(condition, read) != null)
        ? BATCH_FILTER
        : EXPRESSION;
  }
}
