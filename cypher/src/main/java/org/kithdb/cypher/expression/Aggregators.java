package org.kithdb.cypher.expression;

import java.util.function.Supplier;
import org.kithdb.cypher.ast.Expr;
import org.kithdb.cypher.runtime.Aggregator;
import org.kithdb.cypher.runtime.Compiler;

public final class Aggregators {
  private Aggregators() {}

  public static Supplier<Aggregator> compile(Expr.Invocation call, Compiler compiler) {
    throw new UnsupportedOperationException();
  }
}
