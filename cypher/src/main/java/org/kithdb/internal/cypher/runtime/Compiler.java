package org.kithdb.internal.cypher.runtime;

import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import org.kithdb.internal.cypher.ast.Expr;
import org.kithdb.internal.cypher.ast.Source;
import org.kithdb.internal.cypher.ast.Step;
import org.kithdb.internal.cypher.ast.Variable;

/** Lets expressions and operators compile each other. One serves one plan. */
public interface Compiler {
  Evaluator expression(Expr expression);

  /** Steps that start from the frame's current row: accept it, then finish. */
  Stage steps(List<Step> steps, Set<Variable> outputs, boolean existenceOnly);

  <T> Local<T> local(Function<Frame, T> maker);

  /** The text that the expressions came from. */
  Source source();

  /** A plan may use a condition twice, which would double the work at each level of subqueries. */
  Evaluator once(Expr.Subquery subquery, Supplier<Evaluator> compile);
}
