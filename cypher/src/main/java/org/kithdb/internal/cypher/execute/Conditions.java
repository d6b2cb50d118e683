package org.kithdb.internal.cypher.execute;

import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import org.kithdb.internal.cypher.ast.Variable;
import org.kithdb.internal.cypher.plan.Condition;
import org.kithdb.internal.cypher.runtime.Compiler;
import org.kithdb.internal.cypher.runtime.Evaluator;
import org.kithdb.internal.cypher.runtime.Frame;

/** Compiles the conditions of a match for one row at a time. */
public final class Conditions {
  private Conditions() {}

  public static Evaluator compile(Condition condition, Compiler compiler) {
    return switch (condition) {
      case Condition.Test it -> compiler.expression(it.expression());
      case Condition.Disjoint it ->
          frame -> disjoint(edges(frame, it.first()), edges(frame, it.second()));
      // The top-k itself drops the row.
      case Condition.Within _ -> _ -> true;
    };
  }

  private static List<?> edges(Frame frame, Variable variable) {
    Object value = Objects.requireNonNull(frame.get(variable));
    return value instanceof List<?> list ? list : List.of(value);
  }

  private static boolean disjoint(List<?> first, List<?> second) {
    return Collections.disjoint(
        first.size() == 1 || second.size() == 1 ? first : new HashSet<>(first), second);
  }
}
