package org.kithdb.internal.cypher.plan;

import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import org.kithdb.ReadTx;
import org.kithdb.internal.cypher.ast.Expr;
import org.kithdb.internal.cypher.ast.Variable;
import org.kithdb.internal.cypher.graph.Graph;
import org.kithdb.internal.cypher.graph.Layout;
import org.kithdb.internal.cypher.runtime.Frame;
import org.kithdb.schema.NodeTable;
import org.kithdb.schema.Relation;
import org.kithdb.schema.Table;

/** What one planning knows of the data, and has learned of the statement's variables. */
public final class Statistics {
  private record Facts(Set<NodeTable> tables, double distinct, boolean nullable) {}

  private static final int SAMPLE = 32;

  final Layout layout;
  private final Frame frame;
  private final boolean mayProbe;
  private final Map<Variable, Facts> facts = new HashMap<>();
  private final Map<CardinalityProbe, Long> probes = new LinkedHashMap<>();
  private final Map<HopSet, Double> onwardDegrees = new HashMap<>();

  public Statistics(Frame frame, boolean mayProbe) {
    this.frame = frame;
    this.mayProbe = mayProbe;
    layout = frame.graph.layout();
  }

  /** The number of all nodes and edges. A plan is made again once it has doubled or halved. */
  public static long size(Graph graph) {
    long size = 0;
    for (NodeTable table : graph.layout().tables) {
      size += graph.tx.count(table);
    }
    for (Relation relation : graph.layout().relations) {
      size += graph.tx.count(relation);
    }
    return size;
  }

  /** The probes that the plan rests on, with their buckets. */
  public Map<CardinalityProbe, Integer> probes() {
    Map<CardinalityProbe, Integer> buckets = new LinkedHashMap<>();
    probes.forEach((probe, measure) -> buckets.put(probe, CardinalityProbe.bucketOf(measure)));
    return buckets;
  }

  /** Whether the store may still hold nodes that the statement has deleted. */
  boolean postponesDeletions() {
    return frame.looseEdges != null;
  }

  boolean canProbe(Expr value) {
    return mayProbe
        && (value instanceof Expr.Literal
            || (value instanceof Variable variable && variable.kind() == Variable.Kind.PARAMETER));
  }

  double probe(CardinalityProbe probe) {
    return Math.max(1, probes.computeIfAbsent(probe, it -> it.measure(frame)));
  }

  /** At least 1, so that a plan for an empty table still suits one that has begun to fill. */
  double count(Collection<? extends Table> tables) {
    return Math.max(1, tables.stream().mapToDouble(frame.graph.tx::count).sum());
  }

  double entries(HopSet hopSet) {
    return Math.max(
        1,
        hopSet.hops().stream()
            .mapToDouble(
                hop ->
                    frame.graph.tx.count(hop.relation())
                        * (hop.relation().isUndirected() && hop.bothWays() ? 2.0 : 1))
            .sum());
  }

  /** The degree of a node that an edge leads to. Hubs make it larger than the mean degree. */
  double onwardDegree(HopSet hopSet) {
    return onwardDegrees.computeIfAbsent(
        hopSet,
        _ -> {
          ReadTx tx = frame.graph.tx;
          double sum = 0;
          int sampled = 0;
          for (Hop hop : hopSet.hops()) {
            int rows = tx.rowLimit(hop.relation());
            for (long row = 0; row < rows; row += Math.ceilDiv(rows, SAMPLE)) {
              int node =
                  hop.outward()
                      ? tx.target(hop.relation(), (int) row)
                      : tx.source(hop.relation(), (int) row);
              if (node != ReadTx.NONE) {
                sampled++;
                sum +=
                    hopSet.hops().stream()
                        .filter(next -> next.from().equals(hop.to()))
                        .mapToInt(next -> tx.degree(next.lists(), node))
                        .sum();
              }
            }
          }
          return sampled == 0 ? 1 : sum / sampled;
        });
  }

  Set<NodeTable> tables(Variable node) {
    Facts known = facts.get(node);
    return new LinkedHashSet<>(known == null ? layout.tables : known.tables());
  }

  /** About how many different values a variable takes. */
  double distinct(Variable variable) {
    Facts known = facts.get(variable);
    return known == null ? Double.POSITIVE_INFINITY : known.distinct();
  }

  boolean mayBeNull(Variable node) {
    Facts known = facts.get(node);
    return known == null || known.nullable();
  }

  void learn(Variable node, Set<NodeTable> tables, double distinct, boolean nullable) {
    facts.put(node, new Facts(tables, distinct, nullable));
  }
}
