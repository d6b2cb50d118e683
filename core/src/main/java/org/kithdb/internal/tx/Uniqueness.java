package org.kithdb.internal.tx;

import static org.kithdb.internal.store.Version.LATEST;

import org.kithdb.error.ConstraintException;
import org.kithdb.internal.catalog.StoredLabel;
import org.kithdb.internal.catalog.StoredNodes;
import org.kithdb.internal.catalog.StoredProperty;
import org.kithdb.internal.value.Values;
import org.kithdb.schema.IndexDeclaration;
import org.kithdb.schema.NodeTable;
import org.kithdb.schema.Unique;

/** Refuses the changes that would break a uniqueness constraint, or escape it. */
final class Uniqueness {
  private Uniqueness() {}

  /** Before a unique property is set. */
  static void admitValue(ReadTransaction tx, StoredProperty column, int row, Object value) {
    if (((StoredNodes) column.table()).bearsMainLabel(row, LATEST)) {
      requireFree(tx, column, row, value);
    }
  }

  /** Before an extra label is given or taken. */
  static void admitLabel(ReadTransaction tx, StoredLabel label, int node, boolean present) {
    StoredNodes table = label.table();
    if (present && !label.name().equals(table.name())) {
      for (IndexDeclaration index : tx.catalog.indexes()) {
        if (index instanceof Unique && index.label().equals(label.name())) {
          throw new ConstraintException(
              "%s has the constraint %s, which can only hold for nodes whose main label it is. So it cannot be an extra label of %s. Create the node as a %1$s and add its other labels, or drop the constraint."
                  .formatted(label, index.name(), table.describe(node)));
        }
      }
    } else if (!present && label.name().equals(NodeTable.UNLABELLED)) {
      // The node regains its main label, and that label's constraints.
      for (StoredProperty column : table.columns()) {
        Object value = column.isUnique() ? column.get(node, LATEST) : null;
        if (value != null) {
          requireFree(tx, column, node, value);
        }
      }
    }
  }

  private static void requireFree(
      ReadTransaction tx, StoredProperty column, int row, Object value) {
    var table = (StoredNodes) column.table();
    for (int holder : tx.findAll(column, value)) {
      if (holder != row && table.bearsMainLabel(holder, LATEST)) {
        throw new ConstraintException(
            "%s is unique, and %s already has %s. Use another value, or update that node."
                .formatted(column, table.describe(holder), Values.quote(value)));
      }
    }
  }
}
