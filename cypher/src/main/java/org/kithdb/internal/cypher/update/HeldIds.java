package org.kithdb.internal.cypher.update;

import org.kithdb.internal.cypher.runtime.Budget;
import org.kithdb.internal.cypher.runtime.LongList;

/** A list of ids that counts against a statement's memory. */
final class HeldIds {
  /** The array may be twice as long as the list. */
  private static final long BYTES_EACH = 2L * Long.BYTES;

  private final Budget budget;
  private final LongList ids = new LongList();

  HeldIds(Budget budget) {
    this.budget = budget;
  }

  void add(long id) {
    budget.hold(BYTES_EACH);
    ids.add(id);
  }

  int size() {
    return ids.size;
  }

  long get(int index) {
    return ids.items[index];
  }

  void clear() {
    budget.release(BYTES_EACH * ids.size);
    ids.size = 0;
  }
}
