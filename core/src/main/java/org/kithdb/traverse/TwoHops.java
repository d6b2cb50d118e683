package org.kithdb.traverse;

import org.jspecify.annotations.Nullable;
import org.kithdb.EdgeCursor;
import org.kithdb.ReadTx;
import org.kithdb.schema.Adjacency;
import org.kithdb.schema.NodeTable;
import org.kithdb.schema.Relation;

/**
 * The nodes one or two edges away from a centre, which is itself never a member.
 *
 * {@snippet :
 * TwoHops circle = TwoHops.around(tx, follows, person);
 * for (staff.seek(company); staff.next(); ) {
 *   if (circle.contains(staff.neighbour())) introduce(staff.neighbour());
 * }
 * }
 *
 * <p>A few tests are answered by <em>probing</em>: looking through the candidate's own list for a
 * neighbour of the centre. Once probing has read as many entries as <em>marking</em> every member
 * would, which stored degrees tell in advance, the members are marked and each later test is one
 * read. So the total is never much over twice that of the better choice. The graph must not change
 * meanwhile.
 */
public final class TwoHops {
  /** About how many entries can be probed in the time that it takes to look up a degree. */
  private static final long PROBES_PER_DEGREE = 8;

  private final ReadTx tx;
  private final Relation relation;
  private final NodeTable table;
  private final int centre;
  private final EdgeCursor outgoing;
  private final EdgeCursor incoming;
  private final RowSet neighbours;

  /** Negative until it is needed, which a few probes never make it. */
  private long reach = -1;

  private long probed;
  private @Nullable StampedRowSet marks;

  private TwoHops(ReadTx tx, Relation relation, int centre) {
    this.tx = tx;
    this.relation = relation;
    this.centre = centre;
    table = relation.source();
    outgoing = tx.cursor(relation.out());
    incoming = relation.isUndirected() ? outgoing : tx.cursor(relation.in());
    neighbours = RowSet.borrow(tx, table);
    outgoing.seek(centre);
    for (int n; (n = outgoing.nextRun()) > 0; ) {
      for (int i = 0; i < n; i++) {
        if (outgoing.neighbour(i) != centre) {
          neighbours.add(outgoing.neighbour(i));
        }
      }
    }
  }

  /**
   * The neighbourhood of {@code centre}, following a relation within one table in the direction of
   * its edges. That of {@link ReadTx#NONE} is empty.
   */
  public static TwoHops around(ReadTx tx, Relation relation, int centre) {
    if (!relation.source().equals(relation.target())) {
      throw new IllegalArgumentException(
          "%s joins two tables, so it cannot be followed twice.".formatted(relation.name()));
    }
    return new TwoHops(tx, relation, centre);
  }

  /** The number of entries that marking reads, and so a bound on the number of members. */
  public long reach() {
    if (reach < 0) {
      Adjacency out = relation.out();
      reach = neighbours.size();
      for (int i = 0; i < neighbours.size(); i++) {
        reach += tx.degree(out, neighbours.row(i));
      }
    }
    return reach;
  }

  /** Says how many tests will follow, so that no probing is wasted if they are many. */
  public void expect(long tests) {
    if (marks != null) {
      return;
    }
    double entries = tx.count(relation) * (relation.isUndirected() ? 2.0 : 1.0);
    if (tests * entries > (double) reach() * tx.count(table)) {
      mark();
    }
  }

  /** Whether a node is a member one edge away. */
  public boolean isNeighbour(int node) {
    return neighbours.contains(node);
  }

  /** Whether a node is one or two edges away. */
  public boolean contains(int node) {
    return marks != null ? marks.contains(node) : probe(node);
  }

  /** Lists the members, nearest first, in a newly borrowed set. */
  public RowSet members() {
    RowSet members = RowSet.borrow(tx, table);
    for (int i = 0; i < neighbours.size(); i++) {
      members.add(neighbours.row(i));
    }
    for (int i = 0; i < neighbours.size(); i++) {
      for (outgoing.seek(neighbours.row(i)); outgoing.next(); ) {
        if (outgoing.neighbour() != centre) {
          members.add(outgoing.neighbour());
        }
      }
    }
    return members;
  }

  private boolean probe(int node) {
    boolean member = node != centre && (neighbours.contains(node) || followsNeighbour(node));
    if (probed > PROBES_PER_DEGREE * neighbours.size() && probed > reach()) {
      mark();
    }
    return member;
  }

  private boolean followsNeighbour(int node) {
    incoming.seek(node);
    for (int n; (n = incoming.nextRun()) > 0; probed += n) {
      for (int i = 0; i < n; i++) {
        if (neighbours.contains(incoming.neighbour(i))) {
          probed += i + 1;
          return true;
        }
      }
    }
    return false;
  }

  private void mark() {
    if (marks != null) {
      return;
    }
    marks = StampedRowSet.borrow(tx, tx.rowLimit(table));
    if (neighbours.size() > 0) {
      marks.addNeighbours(outgoing, centre);
      for (int i = 0; i < neighbours.size(); i++) {
        marks.addNeighbours(outgoing, neighbours.row(i));
      }
      marks.remove(centre);
    }
  }
}
