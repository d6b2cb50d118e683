package org.kithdb.internal.cypher.expression;

import java.text.Normalizer;
import java.util.Collections;
import java.util.List;
import org.kithdb.internal.cypher.ast.Expr;
import org.kithdb.internal.cypher.graph.EdgeRef;
import org.kithdb.internal.cypher.graph.NodeRef;
import org.kithdb.internal.cypher.runtime.Evaluator;
import org.kithdb.internal.cypher.runtime.Frame;
import org.kithdb.internal.cypher.value.CypherTypes;
import org.kithdb.internal.cypher.value.DynamicNames;
import org.kithdb.query.QueryException;

/** Compiles the tests of a value's type and form, and of labels that are not known beforehand. */
final class Predicates {
  private Predicates() {}

  static Logic.Condition hasType(Expr.HasType test, Expressions expressions) {
    Evaluator operand = expressions.of(test.operand());
    return frame -> CypherTypes.has(operand.eval(frame), test.type(), frame.budget);
  }

  /** Null unless the operand is a string. */
  static Logic.Condition isNormalized(Expr.IsNormalized test, Expressions expressions) {
    Evaluator operand = expressions.of(test.operand());
    return frame -> {
      Object value = operand.eval(frame);
      frame.budget.tickFor(value);
      return value instanceof String text ? Normalizer.isNormalized(text, test.form()) : null;
    };
  }

  static Logic.Condition hasAnyLabel(Expr.HasAnyLabel test, Expressions expressions) {
    Evaluator owner = expressions.of(test.owner());
    ExpressionLocation location = expressions.location(test);
    return frame -> {
      Object value = owner.eval(frame);
      return value == null ? null : !labels(value, frame, location).isEmpty();
    };
  }

  static Logic.Condition hasDynamicLabels(Expr.HasDynamicLabels test, Expressions expressions) {
    Evaluator owner = expressions.of(test.owner());
    Evaluator names = expressions.of(test.names());
    ExpressionLocation location = expressions.location(test.names());
    return frame -> {
      Object value = owner.eval(frame);
      if (value == null) {
        return null;
      }
      try {
        List<String> wanted = DynamicNames.of(names.eval(frame));
        List<String> borne = labels(value, frame, location);
        return test.all() ? borne.containsAll(wanted) : !Collections.disjoint(borne, wanted);
      } catch (QueryException e) {
        throw location.locate(e);
      }
    };
  }

  /** An edge's one label is its type. */
  private static List<String> labels(Object owner, Frame frame, ExpressionLocation location) {
    return switch (owner) {
      case NodeRef(long id) -> frame.graph.labels(id);
      case EdgeRef(long id) -> List.of(frame.graph.type(id));
      default -> throw location.wrongType("A test of labels needs a node or a relationship", owner);
    };
  }
}
