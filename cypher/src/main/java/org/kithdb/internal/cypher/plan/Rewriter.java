package org.kithdb.internal.cypher.plan;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.kithdb.internal.cypher.ast.Expr;
import org.kithdb.internal.cypher.ast.Search;
import org.kithdb.internal.cypher.ast.Source;
import org.kithdb.internal.cypher.ast.Step;
import org.kithdb.internal.cypher.ast.Variable;

/** Improves a list of steps in ways that need no statistics. */
final class Rewriter {
  private Rewriter() {}

  static List<Step> rewrite(List<Step> steps, Set<Variable> outputs, Source source) {
    return joinMatches(projectLate(dropUnread(countRows(measurePaths(steps, source)), outputs)));
  }

  static Expr sizeOf(Variable list) {
    return new Expr.Invocation("size", false, List.of(list));
  }

  /** Takes a path's length from its list of edges, so that the path itself may go unread. */
  private static List<Step> measurePaths(List<Step> steps, Source source) {
    Map<Expr, Expr> lengths = new HashMap<>();
    List<Step> measured = new ArrayList<>();
    var substitution =
        new Substitution(
            part -> part instanceof Expr.Invocation ? lengths.get(part) : null, source);
    for (Step step : steps) {
      measured.add(lengths.isEmpty() ? step : substitution.apply(step));
      if (step instanceof Step.Aggregate) {
        lengths.clear();
      } else if (step instanceof Step.Let(Variable path, Expr.PathOf(var _, List<Variable> hops))
          && hops.size() == 1
          && !hops.getFirst().holdsId()) {
        lengths.put(new Expr.Invocation("length", false, List.of(path)), sizeOf(hops.getFirst()));
      }
    }
    return measured;
  }

  /**
   * Counts rows in place of a matched node or edge, which is never null, so that it may go unread.
   */
  private static List<Step> countRows(List<Step> steps) {
    Set<Expr> matched = new HashSet<>();
    var rows = new Expr.Invocation("count", false, List.of());
    List<Step> counted = new ArrayList<>();
    for (Step step : steps) {
      if (step instanceof Step.Match match && !match.optional()) {
        matched.addAll(match.defines());
      }
      counted.add(
          step instanceof Step.Aggregate(List<Variable> keys, List<Step.Aggregation> aggregations)
              ? new Step.Aggregate(
                  keys,
                  aggregations.stream()
                      .map(it -> counts(it, matched) ? new Step.Aggregation(it.result(), rows) : it)
                      .toList())
              : step);
    }
    return counted;
  }

  private static boolean counts(Step.Aggregation aggregation, Set<Expr> matched) {
    Expr.Invocation call = aggregation.call();
    return call.name().equals("count") && !call.distinct() && matched.containsAll(call.arguments());
  }

  private static List<Step> dropUnread(List<Step> steps, Set<Variable> outputs) {
    Set<Variable> read = new HashSet<>(outputs);
    List<Step> kept = new ArrayList<>();
    for (Step step : steps.reversed()) {
      if (!(step instanceof Step.Let let) || read.contains(let.variable())) {
        kept.add(step);
        read.addAll(step.reads());
      }
    }
    return kept.reversed();
  }

  /** Moves each projection after the filters, sorts and pages that do not read it. */
  private static List<Step> projectLate(List<Step> steps) {
    List<Step> moved = new ArrayList<>();
    List<Step.Let> waiting = new ArrayList<>();
    for (Step step : steps) {
      if (step instanceof Step.Let let) {
        waiting.add(let);
        continue;
      }
      boolean passable =
          step instanceof Step.Filter || step instanceof Step.Sort || step instanceof Step.Page;
      Set<Variable> read = step.reads();
      List<Step.Let> due = new ArrayList<>();
      List<Step.Let> later = new ArrayList<>();
      for (Step.Let let : waiting.reversed()) {
        if (!passable || read.contains(let.variable())) {
          due.add(let);
          read.addAll(let.reads());
        } else {
          later.add(let);
        }
      }
      moved.addAll(due.reversed());
      moved.add(step);
      waiting = new ArrayList<>(later.reversed());
    }
    moved.addAll(waiting);
    return moved;
  }

  /**
   * Makes one pattern of neighbouring matches and filters, so that all of it is ordered at once.
   */
  private static List<Step> joinMatches(List<Step> steps) {
    List<Step> joined = new ArrayList<>();
    for (Step step : steps) {
      Step.Match next =
          step instanceof Step.Filter filter
              ? new Step.Match(List.of(), List.of(), List.of(), List.of(filter.condition()), false)
              : step instanceof Step.Match match ? match : null;
      if (next != null
          && isJoinable(next)
          && !joined.isEmpty()
          && joined.getLast() instanceof Step.Match last
          && isJoinable(last)) {
        List<Variable> known =
            concat(last.known(), next.known()).stream()
                .distinct()
                .filter(node -> !last.nodes().contains(node))
                .toList();
        joined.set(
            joined.size() - 1,
            new Step.Match(
                concat(last.nodes(), next.nodes()),
                known,
                concat(last.links(), next.links()),
                concat(last.conditions(), next.conditions()),
                false));
      } else {
        joined.add(step);
      }
    }
    return joined;
  }

  /** A condition inside a shortest search changes which path it finds; one after it does not. */
  private static boolean isJoinable(Step.Match match) {
    return !match.optional()
        && match.nodes().size() + match.links().size() < JoinOrder.SEARCHED_WIDELY
        && match.links().stream().allMatch(link -> link.search() == Search.EVERY)
        && match.conditions().stream().noneMatch(Expr::hasRandom);
  }

  /** Makes one step of a run of CREATEs, such as a script that sets up a whole graph. */
  static List<Step> joinCreates(List<Step> steps) {
    List<Step> joined = new ArrayList<>();
    Step.Create open = null;
    for (Step step : steps) {
      if (!(step instanceof Step.Create create)) {
        open = null;
        joined.add(step);
      } else if (open != null && hasConstantProperties(create)) {
        open.nodes().addAll(create.nodes());
        open.edges().addAll(create.edges());
      } else {
        open = new Step.Create(new ArrayList<>(create.nodes()), new ArrayList<>(create.edges()));
        joined.add(open);
        // Later nodes would be created before these edges, where a subquery could see them.
        open = hasConstantProperties(create) ? open : null;
      }
    }
    return joined;
  }

  private static boolean hasConstantProperties(Step.Create create) {
    return create.inputs().stream()
        .filter(input -> !(input instanceof Variable variable && variable.holdsId()))
        .noneMatch(
            input ->
                input.contains(
                    part ->
                        part instanceof Expr.Subquery
                            || (part instanceof Variable variable
                                && variable.kind() != Variable.Kind.PARAMETER)));
  }

  private static <T> List<T> concat(List<T> first, List<T> second) {
    return Stream.concat(first.stream(), second.stream()).toList();
  }
}
