package org.kithdb.internal.catalog;

/**
 * Keeps something derived in step with a table or a property. A row that changes is announced
 * before and after, a new row only after, and a deleted row only before.
 *
 * <p>A watcher may change its own lists at once. It may not change a property, which other watchers
 * are in the middle of reading, and asks for that to be done afterwards.
 */
public interface Watcher {
  /** Throws if a relation may not gain this edge. Comes before any change. */
  default void admit(int source, int target) {}

  /** Throws if a node table's label may not leave one of its rows, or go to another table's. */
  default void admitRelabelling() {}

  /** Takes back what the row has contributed. */
  void before(int row, Adjustments later);

  /** Adds what the row contributes now. */
  void after(int row, Adjustments later);

  /** Takes requests to change derived properties. */
  interface Adjustments {
    void add(StoredProperty property, int row, int amount);
  }
}
