package org.kithdb.internal.cypher.plan;

import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.kithdb.internal.catalog.Packing;
import org.kithdb.internal.catalog.StoredNodes;
import org.kithdb.internal.catalog.StoredTable;
import org.kithdb.internal.cypher.ast.Variable;
import org.kithdb.schema.Adjacency;

/**
 * A derived list whose entries are exactly the matches of a part of a pattern.
 *
 * @param owner the node whose list is read, or null for the whole graph's
 * @param outputs the nodes and edges that an entry holds
 * @param keyType the packing of the property that the list is sorted by; null if it is sorted by a
 *     row
 * @param exact whether the keys are the whole values, and not just the milliseconds of some times
 * @param range what the query demands of that property
 * @param covers every node and edge of the part
 * @param hidden those that an entry does not hold, and that nothing else reads
 * @param absorbs the conditions that every entry in the range passes
 * @param cutoff the top-k's, if it is on the list's key
 */
public record DerivedListMatch(
    String name,
    Adjacency lists,
    @Nullable Variable owner,
    @Nullable StoredNodes ownerTable,
    List<Output> outputs,
    @Nullable Packing keyType,
    boolean exact,
    List<Comparison> range,
    List<Variable> covers,
    List<Variable> hidden,
    List<Condition> absorbs,
    @Nullable TopKCutoff cutoff) {
  /**
   * A node or an edge in an entry: its {@link #KEY}, its {@link #NEIGHBOUR}, or an inline field's
   * number.
   */
  public record Output(Variable entity, StoredTable table, int field) {
    public static final int KEY = -2;
    public static final int NEIGHBOUR = -1;
  }

  @Nullable PlanCandidate candidate(PartialPlan from, MatchGraph graph) {
    if ((owner != null && !from.has(owner))
        || Stream.concat(
                hidden.stream(), covers.stream().filter(it -> it.kind() == Variable.Kind.EDGE))
            .anyMatch(from::has)
        || !range.stream().flatMap(bound -> bound.value().reads().stream()).allMatch(from::has)) {
      return null;
    }
    Set<Variable> known =
        outputs.stream().map(Output::entity).filter(from::has).collect(Collectors.toSet());
    // Entries for other nodes than the known ones are read and dropped, unless the key is one.
    double read = 1;
    for (Output output : outputs) {
      if (known.contains(output.entity()) && output.field() != Output.KEY) {
        read *= graph.estimates.count(output.entity());
      }
    }
    List<Condition> pending = absorbs.stream().filter(from.pending()::contains).toList();
    List<Condition> retested =
        from.pending().stream()
            .filter(
                it ->
                    !exact
                        && range.stream()
                            .anyMatch(bound -> bound.equals(Comparison.of(it, bound.owner()))))
            .toList();
    return new PlanCandidate(
        new Operator.ListScan(this, known, cutoff),
        covers,
        pending,
        retested,
        from.rows() * (keyType == null ? Costs.LIST_SEEK : Costs.LIST_SEEK + 3 * Costs.CACHE_MISS),
        read * Costs.ENTRY);
  }
}
