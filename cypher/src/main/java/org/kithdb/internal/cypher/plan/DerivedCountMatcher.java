package org.kithdb.internal.cypher.plan;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.kithdb.internal.cypher.ast.Expr;
import org.kithdb.internal.cypher.ast.Link;
import org.kithdb.internal.cypher.ast.Source;
import org.kithdb.internal.cypher.ast.Step;
import org.kithdb.internal.cypher.ast.Variable;
import org.kithdb.schema.DerivedCount;
import org.kithdb.schema.Pattern;

/**
 * Reads a {@link DerivedCount} in place of a {@code COUNT { }} that has its very pattern. The count
 * may be kept on a node that the subquery starts from, or on an edge that an earlier match has
 * found between two of them.
 */
final class DerivedCountMatcher {
  private static final RequiredOutput NOTHING = new RequiredOutput(Set.of(), Set.of(), false, null);

  private final Statistics statistics;
  private final List<DerivedCount> counts;

  /** The conditions of the matches so far that were not optional. */
  private final List<Expr> demanded = new ArrayList<>();

  /** Those matches' links, for as long as their edges are still in the row. */
  private final List<Link> links = new ArrayList<>();

  private DerivedCountMatcher(Statistics statistics, List<DerivedCount> counts) {
    this.statistics = statistics;
    this.counts = counts;
  }

  static List<Step> rewrite(List<Step> steps, Statistics statistics, Source source) {
    if (Step.inputs(steps).stream().noneMatch(it -> it.contains(DerivedCountMatcher::isCount))) {
      return steps;
    }
    var matcher =
        new DerivedCountMatcher(
            statistics, statistics.resolve(schema -> schema.declarations(DerivedCount.class)));
    List<Step> rewritten = new ArrayList<>();
    for (Step step : steps) {
      IdentityHashMap<Expr, Optional<Expr>> known = new IdentityHashMap<>();
      Function<Expr, @Nullable Expr> lookups =
          part -> isCount(part) ? known.computeIfAbsent(part, matcher::lookup).orElse(null) : null;
      rewritten.add(new Substitution(lookups, source).apply(step));
      matcher.pass(step);
    }
    return rewritten;
  }

  private static boolean isCount(Expr expression) {
    return expression instanceof Expr.Subquery it
        && it.kind() == Expr.Subquery.Kind.COUNT
        && it.steps().size() == 2
        && it.steps().getFirst() instanceof Step.Match match
        && !match.optional();
  }

  private void pass(Step step) {
    if (step instanceof Step.Match match && !match.optional()) {
      demanded.addAll(match.conditions());
      links.addAll(match.links());
    } else if (step instanceof Step.Aggregate aggregate) {
      links.removeIf(link -> !aggregate.keys().contains(link.edge()));
    }
  }

  private Optional<Expr> lookup(Expr subquery) {
    var match = (Step.Match) ((Expr.Subquery) subquery).steps().getFirst();
    if (counts.isEmpty()) {
      return Optional.empty();
    }
    if (match.known().size() == 1) {
      return lookup(match, match.known().getFirst());
    }
    return links.stream()
        .filter(
            link ->
                Set.copyOf(match.known()).equals(Set.copyOf(List.of(link.left(), link.right()))))
        .flatMap(link -> lookup(joined(match, link), link.edge()).stream())
        .findFirst();
  }

  private static Step.Match joined(Step.Match match, Link outer) {
    List<Link> all = Stream.concat(match.links().stream(), Stream.of(outer)).toList();
    return new Step.Match(match.nodes(), match.known(), all, match.conditions(), false);
  }

  private Optional<Expr> lookup(Step.Match match, Variable owner) {
    var graph = new MatchGraph(match, NOTHING, statistics, true);
    if (!isInItsTable(owner, graph)) {
      return Optional.empty();
    }
    var search = new PatternEmbedding.Search(graph);
    for (DerivedCount count : counts) {
      DerivedCount.Term term = count.terms().getFirst();
      if (count.terms().size() == 1
          && term.weight() == 1
          && search.find(term.pattern()).stream().anyMatch(it -> isWhole(it, term, owner, graph))) {
        return Optional.of(new Expr.Lookup(owner, count.property()));
      }
    }
    return Optional.empty();
  }

  /** The pattern rules out other tables, but their nodes and edges would read null, and not 0. */
  private boolean isInItsTable(Variable owner, MatchGraph graph) {
    if (owner.kind() == Variable.Kind.EDGE) {
      Link link = graph.match.links().getLast();
      Hop hop = HopSet.of(statistics, link, true).onlyHop();
      return hop != null && !hop.bothWays();
    }
    return demanded.stream()
        .anyMatch(
            it ->
                it instanceof Expr.HasLabels(Variable node, List<String> labels)
                    && node.equals(owner)
                    && statistics.labelled(labels.getFirst()).keySet().equals(graph.tables(owner)));
  }

  private static boolean isWhole(
      PatternEmbedding place, DerivedCount.Term term, Variable owner, MatchGraph graph) {
    Set<Condition> expected = new HashSet<>();
    for (Pattern.Condition condition : term.pattern().conditions()) {
      if (!(condition instanceof Pattern.HasLabel(String node, String label, boolean present))
          || !present) {
        return false;
      }
      Variable ours = requireNonNull(place.names().get(node));
      expected.add(new Condition.Test(new Expr.HasLabels(ours, List.of(label))));
    }
    Set<Condition> asked = new HashSet<>(graph.conditions);
    graph.match.known().forEach(node -> asked.remove(MatchGraph.isNotNull(node)));
    return owner.equals(place.names().get(term.variable()))
        && place.links().size() == graph.match.links().size()
        && place.names().values().containsAll(graph.match.nodes())
        && asked.equals(expected);
  }
}
