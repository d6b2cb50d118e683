package org.kithdb.internal.cypher.plan;

import static org.kithdb.ReadTx.NONE;

import java.util.List;
import org.kithdb.internal.catalog.Ids;
import org.kithdb.internal.catalog.PrimaryKey;
import org.kithdb.internal.cypher.ast.Expr;
import org.kithdb.internal.cypher.ast.Variable;
import org.kithdb.internal.cypher.graph.Graph;
import org.kithdb.internal.cypher.runtime.Frame;

/**
 * A look at the data that a parameter points to: the number of nodes with that value, or the length
 * of their lists. A tag may have ten posts or a million, and the best plans for the two differ.
 *
 * @param value a parameter or a literal
 * @param hops the lists to add up; with none, the nodes are counted
 */
public record CardinalityProbe(Finder finder, Expr value, List<Hop> hops) {
  private static final int MOST_NODES_READ = 64;

  /** Finds nodes by a value, without a scan. */
  interface Finder {
    long[] find(Object wanted, Graph graph);

    boolean isUnique();
  }

  record ByKey(PrimaryKey key) implements Finder {
    @Override
    public long[] find(Object wanted, Graph graph) {
      int row = graph.tx.atVersion(reader -> key.find(wanted, reader.version));
      return row == NONE ? new long[0] : new long[] {Ids.of(key.property.table().id, row)};
    }

    @Override
    public boolean isUnique() {
      return true;
    }
  }

  long measure(Frame frame) {
    Object wanted =
        value instanceof Variable parameter ? frame.get(parameter) : ((Expr.Literal) value).value();
    if (wanted == null) {
      return 0;
    }
    long[] nodes = finder.find(wanted, frame.graph);
    if (hops.isEmpty() || nodes.length == 0) {
      return nodes.length;
    }
    int read = Math.min(nodes.length, MOST_NODES_READ);
    long edges = 0;
    for (Hop hop : hops) {
      for (int i = 0; i < read; i++) {
        if (Ids.table(nodes[i]) == hop.from().id) {
          edges += frame.graph.tx.degree(hop.lists(), Ids.row(nodes[i]));
        }
      }
    }
    return edges * nodes.length / read;
  }

  /** Measures within a factor of eight of each other share a plan. */
  public int bucket(Frame frame) {
    return bucketOf(measure(frame));
  }

  static int bucketOf(long measure) {
    return (Long.SIZE - Long.numberOfLeadingZeros(measure)) / 3;
  }
}
