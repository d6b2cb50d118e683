package org.kithdb.internal.cypher.expression;

import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.kithdb.internal.cypher.ast.Expr;
import org.kithdb.internal.cypher.ast.Variable;
import org.kithdb.internal.cypher.runtime.Compiler;
import org.kithdb.internal.cypher.runtime.Evaluator;
import org.kithdb.internal.cypher.runtime.Frame;
import org.kithdb.internal.cypher.runtime.Local;
import org.kithdb.internal.cypher.value.Range;

/** An expression of parameters and literals. A run evaluates it once, when it is first needed. */
final class Constant implements Evaluator {
  private static final class Memo {
    @Nullable Object value;
    long writes = -1;
    long held;
  }

  private final Evaluator evaluator;
  private final Local<Memo> memo;

  /** A parameter may be a node, so what is read from it holds only until the next write. */
  private final boolean mayReadGraph;

  Constant(Expr expression, Evaluator evaluator, Compiler compiler) {
    this.evaluator = evaluator;
    memo = compiler.local(_ -> new Memo());
    mayReadGraph =
        expression.contains(part -> part instanceof Variable)
            && expression.contains(Constant::readsEntities);
  }

  static boolean is(Expr expression) {
    return switch (expression) {
      case Variable it -> it.kind() == Variable.Kind.PARAMETER;
      case Expr.Comprehension _, Expr.Reduce _ ->
          !expression.contains(Constant::varies)
              && expression.reads().stream().allMatch(Constant::is);
      default -> !varies(expression) && areAll(expression.children());
    };
  }

  private static boolean areAll(List<Expr> expressions) {
    for (Expr expression : expressions) {
      if (!is(expression)) {
        return false;
      }
    }
    return true;
  }

  private static boolean varies(Expr part) {
    return part instanceof Expr.Subquery
        || (part instanceof Expr.Invocation call && call.isRandom());
  }

  private static boolean readsEntities(Expr part) {
    return part instanceof Expr.Lookup
        || part instanceof Expr.Subscript
        || part instanceof Expr.HasLabels
        || part instanceof Expr.HasAnyLabel
        || part instanceof Expr.HasDynamicLabels
        || (part instanceof Expr.Invocation call
            && Set.of("labels", "properties", "keys").contains(call.name()));
  }

  @Override
  public @Nullable Object eval(Frame frame) {
    Memo known = frame.local(memo);
    long writes = mayReadGraph ? frame.graph.writes() : 0;
    if (known.writes != writes) {
      frame.budget.release(known.held);
      known.held = 0;
      known.value = evaluator.eval(frame);
      known.held = known.value instanceof Range ? 0 : frame.budget.sizeOf(known.value);
      frame.budget.hold(known.held);
      known.writes = writes;
    }
    return known.value;
  }
}
