package org.kithdb.internal.derived;

import static org.kithdb.internal.store.Version.LATEST;

import org.kithdb.error.ConstraintException;
import org.kithdb.error.SchemaException;
import org.kithdb.internal.catalog.LabelPredicate;
import org.kithdb.internal.catalog.SchemaView;
import org.kithdb.internal.catalog.StoredNodes;
import org.kithdb.internal.catalog.StoredProperty;
import org.kithdb.internal.catalog.Watcher;

/**
 * A label whose nodes a count takes in. A pattern matches the rows of the label's table, so the
 * count is right only while those are exactly the nodes that bear the label.
 */
record CountedLabel(StoredNodes table, StoredProperty count) implements Watcher {
  /** Throws if a row has lost the label, or a node of another table has it. */
  void requireExact(SchemaView schema) {
    for (LabelPredicate bearers : schema.labelled(table.nameAt(Long.MAX_VALUE))) {
      int expected = bearers.table().equals(table) ? table.count(LATEST) : 0;
      if (bearers.count(LATEST) != expected) {
        throw new SchemaException(
            ("%s cannot count %s nodes, because a node has lost that label, or has it as an extra"
                    + " one. Create such nodes anew, with the label that they should have first.")
                .formatted(count, table));
      }
    }
  }

  @Override
  public void admitRelabelling() {
    throw new ConstraintException(
        ("The label %s cannot be removed, or given as an extra one, because the derived property"
                + " %s counts its nodes. Create the node anew with the label that it should have"
                + " first, or drop that property.")
            .formatted(table, count));
  }

  @Override
  public void before(int row, Adjustments later) {}

  @Override
  public void after(int row, Adjustments later) {}
}
