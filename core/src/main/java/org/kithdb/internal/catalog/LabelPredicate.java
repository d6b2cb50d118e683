package org.kithdb.internal.catalog;

import org.jspecify.annotations.Nullable;
import org.kithdb.ReadTx;

/**
 * Tells which nodes of one table bear a label. The table's own label is stored as the marks of the
 * nodes that have lost it.
 *
 * @param marks what tells, or null if all nodes bear it
 * @param when whether a node that bears the label is marked
 */
public record LabelPredicate(StoredNodes table, @Nullable StoredLabel marks, boolean when) {
  /** Whether every node of the table bears it, so that no test is needed. */
  public boolean holdsForAll() {
    return marks == null;
  }

  /** Whether a node that exists bears it. */
  public boolean test(ReadTx tx, int row) {
    return marks == null || tx.hasLabel(marks, row) == when;
  }

  public boolean test(int row, long version) {
    return marks == null || marks.marks().getBoolean(row, version) == when;
  }

  /** How many nodes bear it. */
  public int count(long version) {
    int marked = marks == null ? 0 : marks.count(version);
    return when ? marked : table.count(version) - marked;
  }

  /**
   * Puts the rows that bear it into {@code rows}, ascending from {@code from}, and returns how
   * many. That is less than the array's length only at the end.
   */
  public int scan(int from, int[] rows, long version) {
    if (marks != null && when) {
      return marks.scan(from, rows, version);
    }
    int found = 0;
    for (int row = from, limit = table.rowLimit(version);
        row < limit && found < rows.length;
        row++) {
      if (table.exists(row, version) && test(row, version)) {
        rows[found++] = row;
      }
    }
    return found;
  }
}
