package org.kithdb.internal.catalog;

/**
 * The id of a node or an edge.
 *
 * <pre>
 * 63 62        48 47        32 31                0
 * +-+------------+------------+------------------+
 * |0| generation | table      | row              |
 * +-+------------+------------+------------------+
 * </pre>
 *
 * Users see <em>public ids</em>, whose generation tells apart those that have had one row. No
 * transaction reuses a row that it has freed, so within one the engine leaves the generation out,
 * and need not read it. Only a single-valued edge, which has its source's row, always carries it.
 */
public final class Ids {
  /** No node or edge. */
  public static final long NULL = -1;

  public static final int TABLE_LIMIT = 1 << 16;
  static final int LAST_GENERATION = (1 << 15) - 1;

  /**
   * A copy replaces the generations of dead rows by their highest, but only below this one. So one
   * much reused row cannot wear out the others.
   */
  static final int MIDDLE_GENERATION = LAST_GENERATION / 2;

  private static final int GENERATION_SHIFT = 48;

  private Ids() {}

  public static long of(int table, int row) {
    assert table >= 0 && table < TABLE_LIMIT && row >= 0;
    return (long) table << Integer.SIZE | row;
  }

  static long of(int generation, int table, int row) {
    assert generation >= 0 && generation <= LAST_GENERATION;
    return (long) generation << GENERATION_SHIFT | of(table, row);
  }

  static int generation(long id) {
    return (int) (id >>> GENERATION_SHIFT);
  }

  public static int table(long id) {
    return (int) (id >>> Integer.SIZE) & (TABLE_LIMIT - 1);
  }

  public static int row(long id) {
    return (int) id;
  }
}
