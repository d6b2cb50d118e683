package org.kithdb.internal.cypher.graph;

import org.jspecify.annotations.Nullable;
import org.kithdb.ReadTx;
import org.kithdb.schema.Label;

/**
 * The nodes of one table that bear a label.
 *
 * @param bit the extra label that tells, or null if all do
 * @param when the value of that bit on a bearer
 */
public record Bearers(@Nullable Label bit, boolean when) {
  public boolean includes(ReadTx tx, int row) {
    return bit == null || tx.hasLabel(bit, row) == when;
  }
}
