package org.kithdb;

/**
 * Walks one node's list at a time, in either direction.
 *
 * <p>A list is sorted by its <em>key</em>: the field that a derived list is ordered by, and
 * otherwise the neighbour's row. Position the cursor, then step:
 *
 * {@snippet :
 * for (friends.seek(person); friends.next(); ) visit(friends.neighbour());
 * for (posts.seekBelow(person, date); posts.previous(); ) visit(posts.neighbour(), posts.key());
 * }
 *
 * <p>The tightest loops take a <em>run</em> at a time, a stretch of entries that lie side by side:
 *
 * {@snippet :
 * friends.seek(person);
 * for (int n; (n = friends.nextRun()) > 0; ) {
 *   for (int i = 0; i < n; i++) visit(friends.neighbour(i));
 * }
 * }
 *
 * <p>Only Kith implements this interface, and a later release may add methods to it.
 */
public interface EdgeCursor {
  /** Moves before the first entry of a node's list, for {@link #next}. */
  void seek(int node);

  /** Moves before the first entry whose key is at least {@code key}, for {@link #next}. */
  void seekFrom(int node, long key);

  /** Moves after the last entry of a node's list, for {@link #previous}. */
  void seekEnd(int node);

  /** Moves after the last entry whose key is less than {@code key}, for {@link #previous}. */
  void seekBelow(int node, long key);

  /** Steps to the next entry. Returns false at the end of the list. */
  boolean next();

  /** Steps to the previous entry. Returns false at the start of the list. */
  boolean previous();

  /** The row of the node that this entry leads to. */
  int neighbour();

  /** The neighbour of the run's entry {@code i}. */
  int neighbour(int i);

  /** The row of this entry's edge. A derived list has edges only as inline fields. */
  int edge();

  /** The edge of the run's entry {@code i}. */
  int edge(int i);

  /** The value that this entry is sorted by. */
  long key();

  /** The key of the run's entry {@code i}. */
  long key(int i);

  /**
   * An inline row, {@code INT} or {@code DATE}, by its {@link org.kithdb.schema.Adjacency#field}.
   */
  int intField(int field);

  /** An inline row, {@code INT} or {@code DATE} of the run's entry {@code i}. */
  int intField(int field, int i);

  /**
   * An inline {@code LONG} or {@code DATETIME}, by its {@link org.kithdb.schema.Adjacency#field}.
   */
  long longField(int field);

  /** An inline {@code LONG} or {@code DATETIME} of the run's entry {@code i}. */
  long longField(int field, int i);

  /** Steps over the next run and returns its length, or 0 at the end of the list. */
  int nextRun();

  /**
   * Steps back over the previous run and returns its length, or 0 at the start of the list. The
   * run's entries are still numbered in ascending order.
   */
  int previousRun();
}
