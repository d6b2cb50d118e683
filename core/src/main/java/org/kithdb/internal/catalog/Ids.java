package org.kithdb.internal.catalog;

/**
 * The id of a node or an edge.
 *
 * <pre>
 * 63               32 31                0
 * +------------------+------------------+
 * | table            | row              |
 * +------------------+------------------+
 * </pre>
 */
public final class Ids {
  /** No node or edge. */
  public static final long NULL = -1;

  private Ids() {}

  public static long of(int table, int row) {
    assert table >= 0 && row >= 0;
    return (long) table << Integer.SIZE | row;
  }

  public static int table(long id) {
    return (int) (id >> Integer.SIZE);
  }

  public static int row(long id) {
    return (int) id;
  }
}
