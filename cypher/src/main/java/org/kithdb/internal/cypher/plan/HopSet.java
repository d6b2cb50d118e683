package org.kithdb.internal.cypher.plan;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.kithdb.Direction;
import org.kithdb.internal.catalog.EdgeType;
import org.kithdb.internal.catalog.StoredNodes;
import org.kithdb.internal.catalog.StoredRelation;
import org.kithdb.internal.catalog.StoredTable;
import org.kithdb.internal.cypher.ast.Link;
import org.kithdb.internal.cypher.graph.Layout;

/** The hops that a link may take from one of its ends: over relations, and over shared edges. */
public record HopSet(List<Hop> hops, @Nullable SharedHop shared) {
  static HopSet of(Statistics statistics, Link link, boolean fromLeft) {
    Layout layout = statistics.layout;
    boolean bothWays = link.direction() == Direction.BOTH;
    boolean outward = bothWays || (link.direction() == Direction.OUT) == fromLeft;
    List<String> names = link.types().stream().distinct().toList();
    List<Hop> hops = new ArrayList<>();
    for (StoredRelation relation :
        names.isEmpty() ? layout.relations : statistics.relations(names)) {
      hops.add(new Hop(relation, outward, bothWays));
      if (bothWays && !relation.isUndirected()) {
        hops.add(new Hop(relation, false, true));
      }
    }
    if (layout.sharedEdges == null) {
      return new HopSet(hops, null);
    }
    List<EdgeType> types = statistics.sharedTypes(names);
    Direction direction = bothWays ? Direction.BOTH : outward ? Direction.OUT : Direction.IN;
    return new HopSet(
        hops,
        types.isEmpty() && !names.isEmpty()
            ? null
            : new SharedHop(layout.sharedEdges, types, direction, layout.tables, layout.tables));
  }

  HopSet between(Set<StoredNodes> from, Set<StoredNodes> to) {
    List<Hop> kept =
        hops.stream().filter(hop -> from.contains(hop.from()) && to.contains(hop.to())).toList();
    return new HopSet(
        kept,
        shared == null || ownEveryTriple(kept, shared, (long) from.size() * to.size())
            ? null
            : new SharedHop(shared.table(), shared.types(), shared.direction(), from, to));
  }

  /** A triple that has a relation has no shared edges. */
  private static boolean ownEveryTriple(List<Hop> hops, SharedHop shared, long pairsOfTables) {
    long owned =
        hops.stream()
            .filter(
                hop ->
                    shared.types().stream()
                        .anyMatch(type -> type.name().equals(hop.relation().type())))
            .mapToInt(Hop::directions)
            .sum();
    int directions = shared.direction() == Direction.BOTH ? 2 : 1;
    return pairsOfTables == 0
        || (owned > 0 && owned == pairsOfTables * shared.types().size() * directions);
  }

  Set<StoredNodes> starts() {
    return shared != null
        ? shared.from()
        : hops.stream().map(Hop::from).collect(Collectors.toSet());
  }

  Set<StoredNodes> ends() {
    return shared != null ? shared.to() : hops.stream().map(Hop::to).collect(Collectors.toSet());
  }

  List<StoredTable> edgeTables() {
    return Stream.<StoredTable>concat(
            hops.stream().map(Hop::relation), Stream.ofNullable(shared).map(SharedHop::table))
        .distinct()
        .toList();
  }

  /** Its hop, if it has one and no other. */
  @Nullable Hop onlyHop() {
    return shared == null && hops.size() == 1 ? hops.getFirst() : null;
  }

  /** Whether it only follows one single-valued relation forwards. */
  public boolean isSingle() {
    Hop hop = onlyHop();
    return hop != null && hop.outward() && hop.relation().isSingle();
  }

  boolean sharesEdgesWith(HopSet other) {
    Set<StoredRelation> relations = hops.stream().map(Hop::relation).collect(Collectors.toSet());
    return (shared != null && other.shared != null && shared.overlaps(other.shared))
        || other.hops.stream().map(Hop::relation).anyMatch(relations::contains);
  }
}
