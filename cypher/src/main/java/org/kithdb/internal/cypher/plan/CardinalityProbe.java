package org.kithdb.internal.cypher.plan;

import java.util.List;
import org.kithdb.internal.catalog.Ids;
import org.kithdb.internal.cypher.ast.Expr;
import org.kithdb.internal.cypher.ast.Variable;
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

  long measure(Frame frame) {
    Object wanted =
        value instanceof Variable parameter ? frame.get(parameter) : ((Expr.Literal) value).value();
    if (wanted == null) {
      return 0;
    }
    long[] nodes = finder.find(wanted, MOST_NODES_READ, frame.graph);
    int read = nodes.length;
    long count =
        read < MOST_NODES_READ ? read : Math.max(read, finder.estimate(wanted, frame.graph));
    if (hops.isEmpty() || read == 0) {
      return count;
    }
    long edges = 0;
    for (Hop hop : hops) {
      for (int i = 0; i < read; i++) {
        if (Ids.table(nodes[i]) == hop.from().id) {
          edges += frame.graph.tx.degree(hop.lists(), Ids.row(nodes[i]));
        }
      }
    }
    return edges * count / read;
  }

  /** Measures within a factor of eight of each other share a plan, and zero has its own. */
  public int bucket(Frame frame) {
    return bucketOf(measure(frame));
  }

  static int bucketOf(long measure) {
    return measure == 0 ? -1 : (Long.SIZE - Long.numberOfLeadingZeros(measure)) / 3;
  }
}
