package org.kithdb.internal.cypher.spill;

import org.kithdb.internal.cypher.value.Comparisons;

/** A column of a {@link SavedRow} that is a sort key. Values have the order of ORDER BY. */
public record SortColumn(boolean isLong, int index, boolean descending) {
  public static SortColumn ofLong(int index) {
    return new SortColumn(true, index, false);
  }

  public static SortColumn ofValue(int index, boolean descending) {
    return new SortColumn(false, index, descending);
  }

  /** Compares by each column in turn. */
  public static int compare(SortColumn[] order, SavedRow left, SavedRow right) {
    for (SortColumn column : order) {
      int at = column.index;
      int sign =
          column.isLong
              ? Long.compare(left.longs[at], right.longs[at])
              : Comparisons.order(left.values[at], right.values[at]);
      if (sign != 0) {
        return column.descending ? -sign : sign;
      }
    }
    return 0;
  }
}
