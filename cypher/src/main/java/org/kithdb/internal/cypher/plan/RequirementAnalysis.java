package org.kithdb.internal.cypher.plan;

import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.kithdb.internal.cypher.ast.Expr;
import org.kithdb.internal.cypher.ast.Link;
import org.kithdb.internal.cypher.ast.Step;
import org.kithdb.internal.cypher.ast.Variable;

/** Works out what the steps after each one want of it. */
final class RequirementAnalysis {
  private static final double UNKNOWN_LIMIT = 100;

  private final List<Step> steps;
  private final boolean existenceOnly;
  private final Map<Variable, Integer> lastRead = new HashMap<>();
  private final Map<Variable, Integer> lastReadWhole = new HashMap<>();

  RequirementAnalysis(List<Step> steps, Set<Variable> outputs, boolean existenceOnly) {
    this.steps = steps;
    this.existenceOnly = existenceOnly;
    Set<Variable> chains = new HashSet<>();
    for (int i = 0; i < steps.size(); i++) {
      if (steps.get(i) instanceof Step.Match match) {
        match.links().stream()
            .filter(it -> it.length() != null)
            .map(Link::edge)
            .forEach(chains::add);
      }
      for (Variable variable : steps.get(i).reads()) {
        lastRead.put(variable, i);
        if (!chains.contains(variable)
            || steps.get(i).inputs().stream().anyMatch(input -> readsWhole(input, variable))) {
          lastReadWhole.put(variable, i);
        }
      }
    }
    outputs.forEach(output -> lastRead.put(output, steps.size()));
    outputs.forEach(output -> lastReadWhole.put(output, steps.size()));
  }

  /** Whether an expression needs more of a list than its size. */
  private static boolean readsWhole(Expr expression, Variable list) {
    return expression.equals(list)
        || (!expression.equals(Rewriter.sizeOf(list))
            && expression.children().stream().anyMatch(child -> readsWhole(child, list)));
  }

  /** Those of some variables that step {@code from} or a later one reads. */
  List<Variable> readFrom(int from, Collection<Variable> variables) {
    return variables.stream()
        .filter(variable -> lastRead.getOrDefault(variable, -1) >= from)
        .toList();
  }

  RequiredOutput of(int match, boolean optimized) {
    Set<Variable> read = Set.copyOf(readFrom(match + 1, steps.get(match).defines()));
    if (!optimized) {
      return new RequiredOutput(read, Set.of(), false, null);
    }
    int end = endOf(match, RequirementAnalysis::isRowwise);
    TopKCutoff cutoff = cutoffOf(endOf(match, RequirementAnalysis::passesCutoff));
    boolean owns =
        cutoff != null
            && steps.get(match) instanceof Step.Match it
            && !it.optional()
            && it.defines().contains(cutoff.owner());
    return new RequiredOutput(
        read,
        read.stream()
            .filter(it -> lastReadWhole.getOrDefault(it, -1) <= match)
            .collect(Collectors.toSet()),
        ignoresRepeats(end),
        owns ? cutoff : null);
  }

  /** The first step from {@code start} on that is not of a kind. */
  private int endOf(int start, Predicate<Step> kind) {
    int at = start;
    while (at < steps.size() && kind.test(steps.get(at))) {
      at++;
    }
    return at;
  }

  /** Whether a row that a later top-k would drop may be dropped before this step. */
  private static boolean passesCutoff(Step step) {
    return isRowwise(step)
        || (step instanceof Step.Aggregate distinct && distinct.aggregations().isEmpty());
  }

  /** Whether it treats each row alone and alike. */
  private static boolean isRowwise(Step step) {
    return (step instanceof Step.Match
            || step instanceof Step.Let
            || step instanceof Step.Filter
            || step instanceof Step.Unwind)
        && step.inputs().stream().noneMatch(Expr::hasRandom);
  }

  private boolean ignoresRepeats(int at) {
    if (at == steps.size()) {
      return existenceOnly;
    }
    return steps.get(at) instanceof Step.Aggregate aggregate
        && aggregate.aggregations().stream()
            .map(Step.Aggregation::call)
            .allMatch(
                call ->
                    !call.hasRandom()
                        && (call.distinct()
                            || call.name().equals("min")
                            || call.name().equals("max")));
  }

  /** The page that limits the sort at a position, if there is one. */
  Step.@Nullable Page limitOf(int sort) {
    return sort + 1 < steps.size()
            && steps.get(sort) instanceof Step.Sort
            && steps.get(sort + 1) instanceof Step.Page page
            && page.limit() != null
            && page.inputs().stream().noneMatch(Expr::hasRandom)
        ? page
        : null;
  }

  @Nullable TopKCutoff cutoffOf(int sort) {
    Step.Page page = limitOf(sort);
    if (page == null) {
      return null;
    }
    Step.SortKey first = ((Step.Sort) steps.get(sort)).keys().getFirst();
    Expr key = first.value();
    for (int at = sort - 1; at >= 0 && passesCutoff(steps.get(at)); at--) {
      if (steps.get(at) instanceof Step.Let let && let.variable().equals(key)) {
        key = let.value();
      }
    }
    return key instanceof Expr.Lookup(Variable owner, String name)
            && owner.holdsId()
            && isDefinedRowwise(owner, sort)
        ? new TopKCutoff(owner, name, first.descending(), rowsOf(page))
        : null;
  }

  /** So no two sorts that run at the same time publish a cutoff for one variable. */
  private boolean isDefinedRowwise(Variable variable, int sort) {
    return steps.subList(0, sort).reversed().stream()
        .takeWhile(RequirementAnalysis::passesCutoff)
        .anyMatch(step -> step.defines().contains(variable));
  }

  static double rowsOf(Step.Page page) {
    return page.limit() instanceof Expr.Literal(Long limit) && limit != null
        ? limit.doubleValue()
        : UNKNOWN_LIMIT;
  }
}
