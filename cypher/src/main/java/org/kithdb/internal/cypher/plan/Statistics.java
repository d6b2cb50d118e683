package org.kithdb.internal.cypher.plan;

import java.util.Comparator;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.kithdb.Direction;
import org.kithdb.ReadTx;
import org.kithdb.WriteTx;
import org.kithdb.internal.catalog.EdgeType;
import org.kithdb.internal.catalog.LabelPredicate;
import org.kithdb.internal.catalog.PrimaryKey;
import org.kithdb.internal.catalog.SchemaView;
import org.kithdb.internal.catalog.StoredNodes;
import org.kithdb.internal.catalog.StoredProperty;
import org.kithdb.internal.catalog.StoredRelation;
import org.kithdb.internal.catalog.StoredTable;
import org.kithdb.internal.cypher.ast.Expr;
import org.kithdb.internal.cypher.ast.Variable;
import org.kithdb.internal.cypher.graph.Layout;
import org.kithdb.internal.cypher.runtime.Frame;
import org.kithdb.internal.graph.GraphReader;
import org.kithdb.internal.index.ValueIndex;

/** What one planning knows of the data, and has learned of the statement's variables. */
public final class Statistics {
  /** The sets of tables that are counted no longer change. */
  private record NodeGroup(Set<StoredNodes> tables, @Nullable String label) {}

  private static final int SAMPLE = 32;

  /** For a probe that finds nothing. A plan that hopes for an early match would read everything. */
  private static final double NEXT_TO_NONE = 1e-6;

  final Layout layout;
  final VariableFacts facts;
  private final Frame frame;
  private final Map<NodeGroup, Double> nodeCounts = new HashMap<>();
  private final Assumptions assumptions;
  private final Map<String, Map<StoredNodes, LabelPredicate>> labels = new HashMap<>();
  private final IdentityHashMap<HopSet, Double> entries = new IdentityHashMap<>();
  private final boolean mayProbe;
  private final Map<CardinalityProbe, Long> probes = new LinkedHashMap<>();
  private final IdentityHashMap<HopSet, Double> onwardDegrees = new IdentityHashMap<>();

  public Statistics(Frame frame, boolean mayProbe) {
    this.frame = frame;
    this.mayProbe = mayProbe;
    layout = frame.graph.layout();
    assumptions = new Assumptions(frame.graph);
    facts = new VariableFacts(this);
  }

  /** What the plans made with it rest on, besides their layout and probes. */
  public Assumptions assumptions() {
    return assumptions;
  }

  /** Resolves a name, and makes the plan depend on its meaning. */
  <T> T resolve(Function<SchemaView, T> resolver) {
    return assumptions.resolve(resolver, frame.graph);
  }

  SchemaView schema() {
    return frame.graph.schema;
  }

  /** The nodes with a label, in each table that may have some. */
  Map<StoredNodes, LabelPredicate> labelled(String label) {
    return labels.computeIfAbsent(
        label,
        _ ->
            resolve(schema -> schema.labelled(label)).stream()
                .collect(Collectors.toMap(LabelPredicate::table, predicate -> predicate)));
  }

  /** The relations of some types, by id. */
  List<StoredRelation> relations(List<String> types) {
    return types.stream()
        .flatMap(type -> schema().ownRelations(type).stream())
        .sorted(Comparator.comparingInt(StoredRelation::id))
        .toList();
  }

  /** Those of some types that shared edges may have. */
  List<EdgeType> sharedTypes(List<String> types) {
    return types.stream()
        .flatMap(type -> resolve(schema -> Optional.ofNullable(schema.sharedType(type))).stream())
        .toList();
  }

  /** The indexes of a label or a type. */
  List<ValueIndex> indexes(boolean onEdges, String label) {
    return frame.graph.tx.indexes(onEdges, label);
  }

  double count(ValueIndex index) {
    return count(tx -> tx.atVersion(reader -> index.size(reader.version)));
  }

  /** A table's primary key, if it has this name. */
  @Nullable PrimaryKey key(StoredNodes table, String name) {
    PrimaryKey key = table.key(frame.graph.commit);
    return key != null && key.property.nameAt(frame.graph.commit).equals(name) ? key : null;
  }

  /** The label that a table is named for, in this snapshot. */
  String ownLabel(StoredNodes table) {
    return table.nameAt(frame.graph.commit);
  }

  /** Whether no node of a table has lost its own label. */
  boolean keepsOwnLabel(StoredNodes table) {
    LabelPredicate own = labelled(ownLabel(table)).get(table);
    return own != null && own.holdsForAll();
  }

  /** The property of a table, if it has one. */
  @Nullable StoredProperty property(StoredTable table, String name) {
    return table.findProperty(name, frame.graph.commit);
  }

  boolean isPacked(StoredProperty property) {
    return assumptions.isPacked(property, frame.graph);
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

  /** As {@link #probe}, for a plan that would be the same whatever the answer. */
  double peek(CardinalityProbe probe) {
    return Math.max(1, probe.measure(frame));
  }

  double probe(CardinalityProbe probe) {
    return Math.max(NEXT_TO_NONE, probes.computeIfAbsent(probe, it -> it.measure(frame)));
  }

  /** At least 1, so that a plan for an empty table still suits one that has begun to fill. */
  double count(Set<StoredNodes> tables) {
    return nodeCounts.computeIfAbsent(
        new NodeGroup(tables, null), _ -> count(tx -> tables.stream().mapToLong(tx::count).sum()));
  }

  /** As {@link #count(Set)}, for the nodes that bear a label. */
  double countLabelled(Set<StoredNodes> tables, String label) {
    return nodeCounts.computeIfAbsent(
        new NodeGroup(tables, label),
        _ -> {
          List<LabelPredicate> nodes =
              tables.stream().map(labelled(label)::get).filter(Objects::nonNull).toList();
          return count(tx -> nodes.stream().mapToLong(tx::count).sum());
        });
  }

  private double count(ToLongFunction<GraphReader> counter) {
    return Math.max(1, assumptions.count(counter, frame.graph));
  }

  double entries(HopSet hopSet) {
    return entries.computeIfAbsent(
        hopSet, _ -> count(tx -> ownEntries(hopSet, tx)) + sharedEntries(hopSet));
  }

  private static long ownEntries(HopSet hopSet, GraphReader tx) {
    return hopSet.hops().stream()
        .mapToLong(hop -> (long) tx.count(hop.relation()) * hop.directions())
        .sum();
  }

  /** It takes the shared edges to be spread evenly over the nodes. */
  private double sharedEntries(HopSet hopSet) {
    SharedHop hop = hopSet.shared();
    if (hop == null) {
      return 0;
    }
    double nodes = count(layout.tables);
    return count(tx -> tx.atVersion(reader -> hop.count(reader.version)))
        * (hop.direction() == Direction.BOTH ? 2 : 1)
        * (count(hop.from()) / nodes)
        * (count(hop.to()) / nodes);
  }

  /** The degree of a node that an edge leads to. Hubs make it larger than the mean degree. */
  double onwardDegree(HopSet hopSet) {
    return onwardDegrees.computeIfAbsent(
        hopSet,
        _ -> {
          ReadTx tx = frame.graph.tx;
          double sum = 0;
          int sampled = 0;
          for (Hop hop : hopSet.hops().subList(0, Math.min(SAMPLE, hopSet.hops().size()))) {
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
          double shared =
              hopSet.shared() == null ? 0 : sharedEntries(hopSet) / count(layout.tables);
          return sampled == 0 ? Math.max(1, shared) : sum / sampled + shared;
        });
  }

  /** Null where plans are made too often to read the data for. */
  @Nullable Sampler sampler() {
    return mayProbe ? new Sampler(frame) : null;
  }

  /** Whether a statement that writes may be the one that is planned. */
  boolean mayWrite() {
    return frame.graph.tx instanceof WriteTx;
  }

  /** Tells whether every node with an index's label is in it, and relies on that if so. */
  boolean isComplete(ValueIndex index) {
    List<LabelPredicate> nodes = List.copyOf(labelled(index.scope().label()).values());
    return assumptions.check(
        tx ->
            nodes.stream().mapToLong(tx::count).sum()
                == tx.atVersion(reader -> index.size(reader.version)),
        frame.graph);
  }
}
