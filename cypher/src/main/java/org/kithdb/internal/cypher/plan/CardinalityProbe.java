package org.kithdb.internal.cypher.plan;

import java.util.List;
import org.kithdb.ReadTx;
import org.kithdb.internal.cypher.ast.Expr;
import org.kithdb.internal.cypher.ast.Variable;
import org.kithdb.internal.cypher.graph.Stored;
import org.kithdb.internal.cypher.runtime.Frame;
import org.kithdb.schema.Property;

/**
 * A look at the data that a parameter points to: the number of nodes with that value, or the length
 * of their lists. A tag may have ten posts or a million, and the best plans for the two differ.
 *
 * @param value a parameter or a literal
 * @param hops the lists to add up; with none, the nodes are counted
 */
public record CardinalityProbe(Property property, Expr value, List<Hop> hops) {
  private static final int MOST_NODES_READ = 64;

  long measure(Frame frame) {
    Object wanted =
        value instanceof Variable parameter ? frame.get(parameter) : ((Expr.Literal) value).value();
    Object sought = wanted == null ? null : Stored.toSearch(wanted, property.type());
    if (sought == null) {
      return 0;
    }
    ReadTx tx = frame.graph.tx;
    int[] rows = Stored.candidates(tx, property, sought);
    if (hops.isEmpty() || rows.length == 0) {
      return rows.length;
    }
    int read = Math.min(rows.length, MOST_NODES_READ);
    long edges = 0;
    for (Hop hop : hops) {
      for (int i = 0; i < read; i++) {
        edges += tx.degree(hop.lists(), rows[i]);
      }
    }
    return edges * rows.length / read;
  }

  /** Measures within a factor of eight of each other share a plan. */
  public int bucket(Frame frame) {
    return bucketOf(measure(frame));
  }

  static int bucketOf(long measure) {
    return (Long.SIZE - Long.numberOfLeadingZeros(measure)) / 3;
  }
}
