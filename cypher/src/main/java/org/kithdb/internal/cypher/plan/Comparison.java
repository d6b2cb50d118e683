package org.kithdb.internal.cypher.plan;

import org.jspecify.annotations.Nullable;
import org.kithdb.internal.cypher.ast.BinaryOp;
import org.kithdb.internal.cypher.ast.Expr;
import org.kithdb.internal.cypher.ast.Variable;

/** A condition of the form {@code owner.key <operator> value}, where the value lacks the owner. */
public record Comparison(Variable owner, String key, BinaryOp operator, Expr value) {
  /** A condition in that form, turned round if need be; or null if it has no such form. */
  public static @Nullable Comparison of(Condition condition, Variable owner) {
    if (!(condition
        instanceof Condition.Test(Expr.Binary(BinaryOp operator, Expr left, Expr right)))) {
      return null;
    }
    BinaryOp turned = operator.turned();
    Comparison direct =
        turned != null || operator == BinaryOp.IN ? of(owner, left, operator, right) : null;
    return direct != null || turned == null ? direct : of(owner, right, turned, left);
  }

  private static @Nullable Comparison of(
      Variable owner, Expr property, BinaryOp operator, Expr value) {
    return property instanceof Expr.Lookup lookup
            && lookup.owner().equals(owner)
            && !value.reads().contains(owner)
            && !value.hasRandom()
        ? new Comparison(owner, lookup.key(), operator, value)
        : null;
  }

  boolean isLowerBound() {
    return operator == BinaryOp.GREATER || operator == BinaryOp.AT_LEAST;
  }

  boolean isUpperBound() {
    return operator == BinaryOp.LESS || operator == BinaryOp.AT_MOST;
  }
}
