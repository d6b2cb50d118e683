package org.kithdb.internal.catalog;

import static org.kithdb.internal.store.Version.LATEST;

import org.kithdb.internal.store.Cells;

/** A bit for each node that bears a label, and a count for each group of rows, to skip by. */
final class LabelColumn extends NumberColumn {
  private static final int GROUP_SHIFT = 12;

  private final Cells groupCounts;

  /** Holds their sum, which every run of a cached plan asks for. */
  private final Cells total;

  LabelColumn(Cells bits, Cells groupCounts, Cells total) {
    super(Packing.BOOLEAN, bits);
    this.groupCounts = groupCounts;
    this.total = total;
  }

  @Override
  boolean isNull(int row, long version) {
    return !cells.getBit(row, version);
  }

  @Override
  void set(int row, long bit) {
    long change = bit - cells.get(row, LATEST);
    if (change != 0) {
      cells.set(row, bit);
      int group = row >>> GROUP_SHIFT;
      groupCounts.set(group, groupCounts.getInt(group, LATEST) + change);
      total.set(0, count(LATEST) + change);
    }
  }

  @Override
  void clear(int row) {
    set(row, 0);
  }

  int count(long version) {
    return total.getInt(0, version);
  }

  private int sumOfGroups(int rowLimit, long version) {
    int count = 0;
    for (int group = 0; group < groups(rowLimit); group++) {
      count += groupCounts.getInt(group, version);
    }
    return count;
  }

  /** The first row from {@code from} on whose bit is set, or else {@code limit}. */
  int next(int from, int limit, long version) {
    for (int group = from >>> GROUP_SHIFT; group < groups(limit); group++) {
      if (groupCounts.getInt(group, version) > 0) {
        int end = Math.min(limit, (group + 1) << GROUP_SHIFT);
        int row = cells.nextSetBit(Math.max(from, group << GROUP_SHIFT), end, version);
        if (row < end) {
          return row;
        }
      }
    }
    return limit;
  }

  /** Computes the counts of bits that were set by other means, as in a bulk load. */
  void recount(int rowLimit) {
    for (int group = 0; group < groups(rowLimit); group++) {
      groupCounts.set(group, bitsIn(group, LATEST));
    }
    total.set(0, sumOfGroups(rowLimit, LATEST));
  }

  @Override
  void check(Object subject, StoredTable table, long version, Faults faults) {
    super.check(subject, table, version, faults);
    faults.expectEqual(
        subject, "the count", count(version), sumOfGroups(table.rowLimit(version), version));
    for (int group = 0; group < groups(table.rowLimit(version)); group++) {
      faults.expectEqual(
          subject,
          "the count of group " + group,
          groupCounts.getInt(group, version),
          bitsIn(group, version));
    }
  }

  private int bitsIn(int group, long version) {
    int count = 0;
    int end = (group + 1) << GROUP_SHIFT;
    for (int row = group << GROUP_SHIFT; (row = cells.nextSetBit(row, end, version)) < end; row++) {
      count++;
    }
    return count;
  }

  private static int groups(int rowLimit) {
    return Math.ceilDiv(rowLimit, 1 << GROUP_SHIFT);
  }
}
