package org.kithdb.internal.cypher.plan;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.kithdb.Direction;
import org.kithdb.internal.cypher.ast.Link;
import org.kithdb.internal.cypher.graph.Layout;
import org.kithdb.schema.NodeTable;
import org.kithdb.schema.Relation;

/** The hops that a link may take from one of its ends. */
public record HopSet(List<Hop> hops) {
  static HopSet of(Layout layout, Link link, boolean fromLeft) {
    boolean bothWays = link.direction() == Direction.BOTH;
    List<Hop> hops = new ArrayList<>();
    for (Relation relation : layout.relations) {
      if (link.types().isEmpty() || link.types().contains(relation.type())) {
        hops.add(
            new Hop(
                relation, bothWays || (link.direction() == Direction.OUT) == fromLeft, bothWays));
        if (bothWays && !relation.isUndirected()) {
          hops.add(new Hop(relation, false, true));
        }
      }
    }
    return new HopSet(hops);
  }

  HopSet between(Set<NodeTable> from, Set<NodeTable> to) {
    return new HopSet(
        hops.stream().filter(hop -> from.contains(hop.from()) && to.contains(hop.to())).toList());
  }

  Set<NodeTable> starts() {
    return hops.stream().map(Hop::from).collect(Collectors.toSet());
  }

  Set<NodeTable> ends() {
    return hops.stream().map(Hop::to).collect(Collectors.toSet());
  }

  boolean sharesRelationWith(HopSet other) {
    return hops.stream()
        .anyMatch(hop -> other.hops.stream().anyMatch(it -> it.relation().equals(hop.relation())));
  }
}
