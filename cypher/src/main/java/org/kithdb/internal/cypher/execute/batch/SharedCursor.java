package org.kithdb.internal.cypher.execute.batch;

import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.kithdb.Direction;
import org.kithdb.internal.catalog.EdgeType;
import org.kithdb.internal.catalog.Ids;
import org.kithdb.internal.catalog.SharedEdges;
import org.kithdb.internal.cypher.plan.SharedHop;
import org.kithdb.internal.cypher.runtime.LongList;
import org.kithdb.internal.graph.GraphReader;

/** Lists the edges of a {@link SharedHop} at a node. Without an arrow, a loop comes once. */
final class SharedCursor implements SharedEdges.Visitor {
  /** A hop, with its tables as sets of ids. */
  static final class Plan {
    private final SharedHop hop;
    private final BitSet from = new BitSet();
    private final BitSet to = new BitSet();

    Plan(SharedHop hop) {
      this.hop = hop;
      hop.from().forEach(table -> from.set(table.id));
      hop.to().forEach(table -> to.set(table.id));
    }
  }

  private final Plan plan;
  private final GraphReader tx;
  private @Nullable LongList nodes;
  private @Nullable LongList edges;
  private long skipped;
  private int found;

  SharedCursor(Plan plan, GraphReader tx) {
    this.plan = plan;
    this.tx = tx;
  }

  /**
   * Appends neighbours and edges, to those lists that are given, and returns how many it found. A
   * null {@code other} is any.
   */
  int list(long node, long other, @Nullable LongList nodes, @Nullable LongList edges) {
    if (!plan.from.get(Ids.table(node))) {
      return 0;
    }
    found = 0;
    this.nodes = nodes;
    this.edges = edges;
    Direction direction = plan.hop.direction();
    skipped = Ids.NULL;
    if (direction != Direction.IN) {
      listOneWay(node, true, other);
      skipped = node;
    }
    if (direction != Direction.OUT) {
      listOneWay(node, false, other);
    }
    return found;
  }

  private void listOneWay(long node, boolean outward, long other) {
    List<EdgeType> types = plan.hop.types();
    if (types.isEmpty()) {
      tx.visitSharedEdges(node, outward, null, other, this);
    }
    for (int i = 0; i < types.size(); i++) {
      tx.visitSharedEdges(node, outward, types.get(i), other, this);
    }
  }

  @Override
  public void visit(long neighbour, long edge) {
    if (neighbour != skipped && plan.to.get(Ids.table(neighbour))) {
      found++;
      if (nodes != null) {
        nodes.add(neighbour);
      }
      if (edges != null) {
        edges.add(edge);
      }
    }
  }
}
