package org.kithdb.internal.cypher.bind;

import java.util.List;
import org.kithdb.internal.cypher.ast.BinaryOp;
import org.kithdb.internal.cypher.ast.Expr;
import org.kithdb.internal.cypher.ast.LabelExpression;
import org.kithdb.internal.cypher.ast.UnaryOp;
import org.kithdb.internal.cypher.ast.ValueType;

/** Turns a label expression into a condition on one node or edge. */
record LabelConditions(ExpressionBinder binder, Expr owner, Object place) {
  Expr of(LabelExpression labels) {
    return switch (labels) {
      case LabelExpression.Named it -> made(new Expr.HasLabels(owner, List.of(it.name())));
      case LabelExpression.Wildcard _ -> made(new Expr.HasAnyLabel(owner));
      case LabelExpression.Dynamic it ->
          made(new Expr.HasDynamicLabels(owner, binder.names(it.names()), it.all()));
      case LabelExpression.Not it -> made(new Expr.Unary(UnaryOp.NOT, of(it.operand())));
      case LabelExpression.And it -> balanced(BinaryOp.AND, it.conjuncts());
      case LabelExpression.Or it -> balanced(BinaryOp.OR, it.disjuncts());
    };
  }

  private Expr balanced(BinaryOp operator, List<LabelExpression> operands) {
    if (operands.size() == 1) {
      return of(operands.getFirst());
    }
    int half = operands.size() / 2;
    return made(
        new Expr.Binary(
            operator,
            balanced(operator, operands.subList(0, half)),
            balanced(operator, operands.subList(half, operands.size()))));
  }

  private Expr made(Expr condition) {
    return binder.scope.context.made(condition, ValueType.BOOLEAN, place);
  }
}
