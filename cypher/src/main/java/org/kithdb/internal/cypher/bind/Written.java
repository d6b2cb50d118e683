package org.kithdb.internal.cypher.bind;

import java.util.List;
import java.util.Locale;
import java.util.function.Predicate;
import org.kithdb.internal.cypher.ast.Expr;
import org.kithdb.internal.cypher.function.Functions;
import org.kithdb.internal.cypher.function.Signature;

/** Questions about expressions as the parser made them. */
final class Written {
  private Written() {}

  static boolean isAggregate(Expr expression) {
    if (!(expression instanceof Expr.Invocation call)) {
      return false;
    }
    Signature signature = Functions.find(nameOf(call));
    return signature != null && signature.aggregates();
  }

  static boolean hasAggregate(Expr expression) {
    return contains(expression, Written::isAggregate);
  }

  static String nameOf(Expr.Invocation call) {
    return call.name().toLowerCase(Locale.ROOT);
  }

  /** Whether it is a constant, a variable or a property of one. */
  static boolean isSimple(Expr expression) {
    return expression instanceof Expr.Lookup lookup
        ? isSimple(lookup.owner())
        : expression instanceof Expr.Name
            || expression instanceof Expr.Literal
            || expression instanceof Expr.Parameter;
  }

  /** The form in which {@code COUNT(x)} equals {@code count(x)}. */
  static Expr canonical(Expr expression) {
    return expression instanceof Expr.Invocation call
        ? new Expr.Invocation(nameOf(call), call.distinct(), call.arguments())
        : expression;
  }

  /** Whether a part passes a test. It looks into neither aggregates nor subqueries. */
  static boolean contains(Expr expression, Predicate<Expr> test) {
    if (test.test(expression)) {
      return true;
    }
    for (Expr child : isAggregate(expression) ? List.<Expr>of() : expression.children()) {
      if (contains(child, test)) {
        return true;
      }
    }
    return false;
  }
}
