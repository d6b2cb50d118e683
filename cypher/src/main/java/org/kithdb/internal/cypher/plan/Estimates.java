package org.kithdb.internal.cypher.plan;

import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.kithdb.internal.catalog.PrimaryKey;
import org.kithdb.internal.cypher.ast.BinaryOp;
import org.kithdb.internal.cypher.ast.Expr;
import org.kithdb.internal.cypher.ast.Length;
import org.kithdb.internal.cypher.ast.Link;
import org.kithdb.internal.cypher.ast.Search;
import org.kithdb.internal.cypher.ast.UnaryOp;
import org.kithdb.internal.cypher.ast.Variable;
import org.kithdb.internal.index.ValueIndex;

/**
 * How many rows a part of a pattern gives: the product of its new nodes' counts, and of the share
 * of rows that each of its links and conditions keeps.
 */
final class Estimates {
  private static final double LABEL = 0.5;
  private static final double RANGE = 0.3;
  private static final double EQUALITY = 0.05;
  private static final double OTHER = 0.5;
  private static final double LIST_LENGTH = 10;
  private static final int LONGEST_CHAIN = 6;
  private static final double LEAST_CORRELATION = 0.01;

  private final MatchGraph graph;
  private final Statistics statistics;
  private final Map<Object, Double> shares = new HashMap<>();
  private final Map<List<Object>, Double> skews = new HashMap<>();
  private final Map<Variable, Double> counts = new HashMap<>();
  private final Map<Variable, long[]> samples = new HashMap<>();
  private final @Nullable Sampler sampler;

  /**
   * With one place to start from, and no top-k to read a sorted list for, the data could not change
   * the plan.
   */
  private final boolean probes;

  Estimates(MatchGraph graph, Statistics statistics) {
    this.graph = graph;
    this.statistics = statistics;
    sampler = statistics.sampler();
    long anchors =
        graph.match.known().size()
            + graph.match.nodes().stream().filter(node -> anchor(node) != null).count();
    boolean ranked = graph.required.cutoff() != null;
    probes =
        anchors > (ranked ? 0 : 1)
            && graph.match.links().stream().anyMatch(link -> link.search() == Search.EVERY);
  }

  /** How many nodes its tables have. */
  double count(Variable node) {
    return counts.computeIfAbsent(node, _ -> statistics.count(graph.tables(node)));
  }

  /** The test of the rarest label on a node that its tables leave in doubt, if there is one. */
  Optional<Condition> rarestLabel(Variable node) {
    return graph.conditions.stream()
        .filter(condition -> MatchGraph.labelIn(condition, node) != null)
        .min(Comparator.comparingDouble(this::share));
  }

  /** How many nodes of its tables bear its rarest label. */
  double countLabelled(Variable node) {
    return count(node) * rarestLabel(node).map(this::share).orElse(1.0);
  }

  /** How many nodes pass the conditions that concern this one alone. */
  double distinct(Variable node) {
    if (!graph.match.nodes().contains(node)) {
      return Math.min(statistics.facts.distinct(node), count(node));
    }
    double nodes = count(node);
    for (Condition condition : graph.conditions) {
      if (graph.waitsFor(condition).equals(Set.of(node))
          && condition.reads().stream()
              .allMatch(read -> read.equals(node) || read.kind() == Variable.Kind.PARAMETER)) {
        nodes *= share(condition);
      }
    }
    return nodes;
  }

  double share(Link link) {
    return shares.computeIfAbsent(
        link,
        _ ->
            link.search() != Search.EVERY
                ? 1
                : fanOut(link, link.left())
                    / count(link.right())
                    * skew(link, link.left())
                    * skew(link, link.right()));
  }

  /**
   * How many times more edges a step reads than its {@link #share} leaves, if it comes upon a node
   * that a parameter names. That node's short lists are no help to a step that does not start
   * there.
   */
  double overread(Link link, Collection<Variable> reached) {
    double factor = 1;
    for (Variable end : List.of(link.left(), link.right())) {
      if (link.search() == Search.EVERY && reached.contains(end)) {
        factor /= Math.min(1, skews.computeIfAbsent(List.of(link, end), _ -> skew(link, end)));
      }
    }
    return factor;
  }

  /** The edges, or the chains, that leave an average node. */
  double fanOut(Link link, Variable from) {
    HopSet hopSet = graph.hopSet(link, from);
    Length length = link.length();
    if (length == null) {
      return statistics.entries(hopSet) / count(from);
    }
    double degree = statistics.entries(hopSet) / statistics.count(hopSet.starts());
    double chains = 0;
    for (int hops = Math.min(length.min(), LONGEST_CHAIN);
        hops <= Math.min(length.max(), LONGEST_CHAIN);
        hops++) {
      chains += hops == 0 ? 1 : degree * Math.pow(statistics.onwardDegree(hopSet), hops - 1);
    }
    boolean countsEnds = graph.required.ignoresRepeats() || link.search() == Search.ONE_SHORTEST;
    return countsEnds ? Math.min(chains, count(link.otherEnd(from))) : chains;
  }

  /**
   * How many times more matches two links have than if their degrees at a node that they share had
   * nothing to do with each other. Edges mostly lead to hubs, which have many more.
   */
  double correlation(Variable node, Link first, Link second) {
    if (sampler == null
        || second.length() != null
        || (first.length() != null && first.length().min() == 0)
        || graph.hopSet(second, node).shared() != null
        || !graph.match.nodes().contains(node)
        || distinct(node) < 2) {
      return 1;
    }
    return shares.computeIfAbsent(
        List.of(node, first, second),
        _ -> {
          double onward =
              sampler.onwardDegree(graph.hopSet(first, node), graph.hopSet(second, node));
          return Double.isNaN(onward)
              ? 1
              : Math.max(LEAST_CORRELATION, onward / fanOut(second, node));
        });
  }

  /** How the lists of the node that a parameter names compare with the average. */
  private double skew(Link link, Variable end) {
    CardinalityProbe nodes = anchor(end);
    List<Hop> hops =
        graph.hopSet(link, end).hops().stream()
            .filter(hop -> graph.tables(end).contains(hop.from()))
            .toList();
    if (nodes == null
        || graph.hopSet(link, end).shared() != null
        || (link.length() != null && link.length().min() == 0)
        || hops.isEmpty()
        || hops.stream().allMatch(hop -> hop.outward() && hop.relation().isSingle())) {
      return 1;
    }
    double found = nodes.finder().isUnique() ? 1 : measure(nodes);
    return measure(new CardinalityProbe(nodes.finder(), nodes.value(), hops))
        / found
        / (statistics.entries(new HopSet(hops, null)) / count(end));
  }

  private double measure(CardinalityProbe probe) {
    return probes ? statistics.probe(probe) : statistics.peek(probe);
  }

  private @Nullable CardinalityProbe anchor(Variable node) {
    for (Condition condition : graph.conditions) {
      CardinalityProbe probe = probeOf(Comparison.of(condition, node));
      if (probe != null) {
        return probe;
      }
    }
    return null;
  }

  private @Nullable CardinalityProbe probeOf(@Nullable Comparison test) {
    if (test == null
        || test.operator() != BinaryOp.EQUAL
        || !statistics.canProbe(test.value())
        || !graph.match.nodes().contains(test.owner())) {
      return null;
    }
    Variable node = test.owner();
    PrimaryKey key =
        graph.tables(node).size() == 1
            ? graph.key(node, graph.tables(node).iterator().next(), test.key())
            : null;
    Finder finder =
        key != null
            ? new Finder.ByKey(key)
            : indexOn(node, test.key()).map(Finder.ByIndex::new).orElse(null);
    return finder == null ? null : new CardinalityProbe(finder, test.value(), List.of());
  }

  /** An index that starts with a property, and a unique one if there is one. */
  private Optional<ValueIndex> indexOn(Variable entity, String key) {
    return graph.indexes(entity).stream()
        .filter(index -> index.scope().properties().getFirst().equals(key))
        .max(Comparator.comparing(index -> new Finder.ByIndex(index).isUnique()));
  }

  /** What it costs to read a property of a node or an edge that comes in no order. */
  double missCost(Variable entity) {
    return Costs.CACHE_MISS * Math.min(1, rowsOf(entity) / Costs.CACHED_ROWS);
  }

  double rowsOf(Variable entity) {
    if (graph.match.nodes().contains(entity)) {
      return count(entity);
    }
    return graph.match.links().stream()
        .filter(link -> link.edge().equals(entity))
        .mapToDouble(link -> statistics.entries(graph.hopSet(link, link.left())))
        .sum();
  }

  double share(Condition condition) {
    // Not computeIfAbsent, since one estimate may ask for another.
    Double share = shares.get(condition);
    if (share == null) {
      share = estimate(condition);
      shares.put(condition, share);
    }
    return share;
  }

  private double estimate(Condition condition) {
    if (!(condition instanceof Condition.Test(Expr expression))) {
      return 1;
    }
    if (expression instanceof Expr.HasLabels(Variable node, List<String> labels)
        && graph.isNode(node)) {
      return statistics.countLabelled(graph.tables(node), labels.getFirst()) / count(node);
    }
    if (expression instanceof Expr.Unary(UnaryOp operator, Expr.Lookup(Variable owner, String key))
        && operator == UnaryOp.IS_NOT_NULL) {
      return indexOn(owner, key)
          .map(
              index ->
                  Math.min(
                      1,
                      statistics.count(index)
                          / (graph.isNode(owner) ? countLabelled(owner) : rowsOf(owner))))
          .orElse(1.0);
    }
    double sampled = sampled(condition, expression);
    return Double.isNaN(sampled) ? guess(condition, expression) : sampled;
  }

  /** NaN if a condition has no sample, or if a key or an index tells more than one would. */
  private double sampled(Condition condition, Expr expression) {
    Set<Variable> entities = graph.waitsFor(condition);
    if (sampler == null || entities.size() != 1) {
      return Double.NaN;
    }
    Variable entity = entities.iterator().next();
    Comparison test = Comparison.of(condition, entity);
    boolean isEquality = test != null && !test.isLowerBound() && !test.isUpperBound();
    if (!entity.holdsId()
        || !sampler.canTest(expression, entity)
        || AccessPaths.identifies(condition, entity) != null
        || (test != null && isEquality && isLookedUp(entity, test.key()))
        || sampleOf(entity).length == 0) {
      return Double.NaN;
    }
    double share = sampler.passing(expression, entity, sampleOf(entity));
    double unseen = 0.5 / sampleOf(entity).length;
    return share > 0 ? share : isEquality ? Math.min(unseen, guess(condition, expression)) : unseen;
  }

  private boolean isLookedUp(Variable entity, String key) {
    return indexOn(entity, key).isPresent() || (graph.isNode(entity) && keys(entity, key) > 0);
  }

  private long keys(Variable node, String key) {
    return graph.labelKey(node, key) != null
        ? 1
        : graph.tables(node).stream().filter(table -> graph.key(node, table, key) != null).count();
  }

  private long[] sampleOf(Variable entity) {
    long[] sample = samples.get(entity);
    if (sample == null) {
      sample = new long[0];
      if (sampler != null && graph.isNode(entity)) {
        String label = rarestLabel(entity).map(it -> MatchGraph.labelIn(it, entity)).orElse(null);
        sample = sampler.nodes(graph.labelled(entity, label));
      }
      for (Link link : graph.match.links()) {
        if (sampler != null && link.edge().equals(entity)) {
          sample = sampler.edges(graph.hopSet(link, link.left()));
        }
      }
      samples.put(entity, sample);
    }
    return sample;
  }

  private double guess(Condition condition, Expr expression) {
    double least = 1;
    for (Variable variable : condition.reads()) {
      Comparison test = Comparison.of(condition, variable);
      Expr.Binary it =
          variable.kind() == Variable.Kind.NODE
              ? AccessPaths.identifies(condition, variable)
              : null;
      if (test != null) {
        least = Math.min(least, estimate(test));
      } else if (it != null) {
        least = Math.min(least, (it.operator() == BinaryOp.IN ? LIST_LENGTH : 1) / count(variable));
      }
    }
    return least < 1
        ? least
        : switch (expression) {
          case Expr.HasLabels _ -> LABEL;
          case Expr.Binary it when it.operator() == BinaryOp.STARTS_WITH -> EQUALITY;
          case Expr.Unary it when it.operator() == UnaryOp.IS_NOT_NULL -> 1;
          case Expr.Binary it when it.operator() == BinaryOp.NOT_EQUAL -> 1;
          default -> OTHER;
        };
  }

  private double estimate(Comparison test) {
    if (test.isLowerBound() || test.isUpperBound()) {
      return RANGE;
    }
    double values =
        test.operator() == BinaryOp.IN
            ? (test.value() instanceof Expr.ListOf list
                ? Math.max(1, list.items().size())
                : LIST_LENGTH)
            : 1;
    Variable owner = test.owner();
    ValueIndex index = indexOn(owner, test.key()).orElse(null);
    boolean isNode = owner.kind() == Variable.Kind.NODE;
    if (!isNode && index == null) {
      return Math.min(OTHER, values * equality(test, rowsOf(owner)));
    }
    double count = isNode ? countLabelled(owner) : rowsOf(owner);
    long keys = isNode ? keys(owner, test.key()) : 0;
    CardinalityProbe probe = probeOf(test);
    double each;
    if (keys > 0 || (index != null && new Finder.ByIndex(index).isUnique())) {
      each = Math.max(1, keys);
    } else if (probe != null) {
      each = measure(probe);
    } else {
      each =
          Math.max(1, index != null ? Math.sqrt(Math.sqrt(count)) : count * equality(test, count));
    }
    return Math.min(OTHER, values * each / count);
  }

  /** The share of some rows that have any one value of a property. */
  private double equality(Comparison test, double rows) {
    return sampler == null || sampleOf(test.owner()).length < 2
        ? EQUALITY
        : Math.max(1 / Math.max(1, rows), sampler.collisions(test.key(), sampleOf(test.owner())));
  }
}
