package org.kithdb.internal.cypher.expression;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import org.kithdb.internal.cypher.ast.Expr;
import org.kithdb.internal.cypher.ast.Variable;
import org.kithdb.internal.cypher.plan.Condition;
import org.kithdb.internal.cypher.runtime.Compiler;
import org.kithdb.internal.cypher.runtime.Evaluator;
import org.kithdb.internal.cypher.runtime.Frame;
import org.kithdb.internal.cypher.runtime.Local;
import org.kithdb.internal.cypher.runtime.Sink;
import org.kithdb.internal.cypher.runtime.Stage;
import org.kithdb.query.QueryException;

/**
 * Compiles the conditions of one match for one row at a time. A condition is tested as early as it
 * can be, on rows that the rest of the pattern may still reject. So a row on which it fails goes
 * on, and the error is raised only if that row reaches {@link #recheck}.
 */
public final class Conditions {
  private record Test(Evaluator evaluator, Local<boolean[]> hasFailed) {}

  private final Compiler compiler;
  private final List<Test> tests = new ArrayList<>();

  public Conditions(Compiler compiler) {
    this.compiler = compiler;
  }

  public Evaluator compile(Condition condition) {
    return switch (condition) {
      case Condition.Test it -> deferErrors(it.expression());
      case Condition.Undeleted it ->
          frame ->
              frame.looseEdges == null
                  || !frame.looseEdges.isPostponed(frame.ids[it.node().slot()]);
      case Condition.Disjoint it ->
          frame -> disjoint(edges(frame, it.first()), edges(frame, it.second()));
      // The top-k itself drops the row.
      case Condition.Within _ -> _ -> true;
    };
  }

  private Evaluator deferErrors(Expr condition) {
    Evaluator evaluator = compiler.expression(condition);
    // A random condition cannot be tested twice, and waits for the whole pattern anyway.
    if (condition.contains(part -> part instanceof Expr.Invocation call && call.isRandom())) {
      return evaluator;
    }
    Local<boolean[]> hasFailed = compiler.local(_ -> new boolean[1]);
    tests.add(new Test(evaluator, hasFailed));
    return frame -> {
      try {
        return evaluator.test(frame);
      } catch (QueryException _) {
        frame.local(hasFailed)[0] = true;
        return true;
      }
    };
  }

  public boolean needsRecheck() {
    return !tests.isEmpty();
  }

  /** Ends the match, by testing again the conditions that have failed on some row. */
  public Stage recheck() {
    Test[] all = tests.toArray(Test[]::new);
    return (frame, next) -> {
      boolean[][] failed =
          Arrays.stream(all).map(test -> frame.local(test.hasFailed())).toArray(boolean[][]::new);
      return Sink.streaming(
          next,
          () -> {
            for (int i = 0; i < all.length; i++) {
              if (failed[i][0] && !all[i].evaluator().test(frame)) {
                return true;
              }
            }
            return next.accept();
          });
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
