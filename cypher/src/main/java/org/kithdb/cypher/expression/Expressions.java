package org.kithdb.cypher.expression;

import org.kithdb.cypher.ast.Expr;
import org.kithdb.cypher.runtime.Compiler;
import org.kithdb.cypher.runtime.Evaluator;

public final class Expressions {
  private Expressions() {}

  public static Evaluator compile(Expr expression, Compiler compiler) {
    throw new UnsupportedOperationException();
  }
}
