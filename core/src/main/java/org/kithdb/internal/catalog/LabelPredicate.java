package org.kithdb.internal.catalog;

import org.jspecify.annotations.Nullable;
import org.kithdb.ReadTx;

/**
 * Tells which nodes of one table bear a label.
 *
 * @param bit the extra label that tells, or null if all do
 * @param when the value of that bit on a node that bears the label
 */
public record LabelPredicate(@Nullable StoredLabel bit, boolean when) {
  /** Whether every node of the table bears it, so that no test is needed. */
  public boolean holdsForAll() {
    return bit == null;
  }

  /** Whether a node that exists bears it. */
  public boolean test(ReadTx tx, int row) {
    return bit == null || tx.hasLabel(bit, row) == when;
  }

  boolean test(int row, long version) {
    return bit == null || bit.bits.values.getBit(row, version) == when;
  }
}
