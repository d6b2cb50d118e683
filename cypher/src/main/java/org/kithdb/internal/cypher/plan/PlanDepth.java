package org.kithdb.internal.cypher.plan;

import java.util.List;
import java.util.function.ToIntFunction;
import org.kithdb.error.LimitException;
import org.kithdb.internal.cypher.ast.Expr;
import org.kithdb.internal.cypher.ast.Step;

/** About how many operators a row passes through, each of which takes a few Java stack frames. */
final class PlanDepth {
  private static final int MOST = 1000;

  /** Matching a node or a link takes several times the frames of another step. */
  private static final int PATTERN_PART = 5;

  private PlanDepth() {}

  static void check(List<Step> steps) {
    if (of(steps) > MOST) {
      throw new LimitException(
          "A query can have at most %,d clauses and projections, with those of its subqueries, and each part of a pattern counts as %d. Pass the data as a parameter and UNWIND it."
              .formatted(MOST, PATTERN_PART));
    }
  }

  private static int of(List<Step> steps) {
    int depth = 0;
    int aside = 0;
    for (Step step : Rewriter.joinCreates(steps)) {
      depth += of(step);
      aside = Math.max(aside, beside(step));
    }
    return depth + aside;
  }

  /** What stays on the stack while the later steps run. */
  private static int of(Step step) {
    return switch (step) {
      case Step.Match it ->
          Math.max(
              it.conditions().size(),
              PATTERN_PART * Math.max(1, Math.max(it.nodes().size(), it.links().size())));
      case Step.Union it -> 2 + greatest(it.branches(), branch -> of(branch.steps()));
      default -> 1;
    };
  }

  /** What has returned before the later steps run. */
  private static int beside(Step step) {
    return switch (step) {
      case Step.Union _ -> 0;
      case Step.ForEach it -> of(it.steps());
      case Step.Merge it -> of(it.match()) + greatest(step.inputs(), PlanDepth::of);
      default -> greatest(step.inputs(), PlanDepth::of);
    };
  }

  private static int of(Expr expression) {
    if (expression instanceof Expr.Subquery it) {
      return of(it.steps()) + greatest(Expr.present(it.projection()), PlanDepth::of);
    }
    return greatest(expression.children(), PlanDepth::of);
  }

  private static <T> int greatest(List<T> parts, ToIntFunction<T> depth) {
    int greatest = 0;
    for (T part : parts) {
      greatest = Math.max(greatest, depth.applyAsInt(part));
    }
    return greatest;
  }
}
