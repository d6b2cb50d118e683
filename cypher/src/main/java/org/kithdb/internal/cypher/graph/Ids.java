package org.kithdb.internal.cypher.graph;

/** The id of a node or an edge: its table's id in the upper half, and its row in the lower. */
public final class Ids {
  public static final long NULL = -1;

  private Ids() {}

  public static long of(int table, int row) {
    return (long) table << Integer.SIZE | row;
  }

  public static int table(long id) {
    return (int) (id >> Integer.SIZE);
  }

  public static int row(long id) {
    return (int) id;
  }
}
