package org.kithdb.internal.cypher.plan;

import org.kithdb.internal.cypher.ast.Expr;
import org.kithdb.internal.cypher.ast.UnaryOp;
import org.kithdb.internal.cypher.ast.Variable;

/** Tells the expressions that can raise no error in a statement that only reads. */
final class Fallibility {
  private Fallibility() {}

  static boolean mayFailAsCondition(Expr condition) {
    return switch (condition) {
      case Expr.HasLabels(Variable owner, var _) -> !owner.holdsId();
      case Expr.Unary it when it.operator() == UnaryOp.NOT -> mayFailAsCondition(it.operand());
      case Expr.Unary it
          when it.operator() == UnaryOp.IS_NULL || it.operator() == UnaryOp.IS_NOT_NULL ->
          mayFail(it.operand());
      case Expr.Binary it ->
          switch (it.operator()) {
            case AND, OR, XOR -> mayFailAsCondition(it.left()) || mayFailAsCondition(it.right());
            case STARTS_WITH, ENDS_WITH, CONTAINS, IN -> mayFail(it.left()) || mayFail(it.right());
            default -> !it.operator().compares() || mayFail(it.left()) || mayFail(it.right());
          };
      default -> true;
    };
  }

  private static boolean mayFail(Expr value) {
    return switch (value) {
      case Variable _, Expr.Literal _ -> false;
      case Expr.Lookup(Variable owner, String _) -> !owner.holdsId();
      case Expr.ListOf it -> it.items().stream().anyMatch(Fallibility::mayFail);
      default -> true;
    };
  }
}
