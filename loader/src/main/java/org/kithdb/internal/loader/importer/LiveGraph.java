package org.kithdb.internal.loader.importer;

import java.util.Arrays;
import org.kithdb.OpenWriteTx;
import org.kithdb.ReadTx;
import org.kithdb.error.ConstraintException;
import org.kithdb.internal.catalog.LabelPredicate;
import org.kithdb.internal.catalog.StoredNodes;
import org.kithdb.schema.NodeTable;
import org.kithdb.schema.Property;
import org.kithdb.schema.Relation;
import org.kithdb.schema.Schema;

/** An open database, changed by one transaction that the workers pass from one to the next. */
record LiveGraph(OpenWriteTx tx) implements Destination {
  @Override
  public Schema schema() {
    return tx.schema();
  }

  @Override
  public boolean isConcurrent() {
    return false;
  }

  @Override
  public ReadTx reader() {
    return tx;
  }

  @Override
  public boolean held(Property property, Object value) {
    var table = (StoredNodes) property.table();
    int[] holders = tx.findAll(property, value);
    // A node that has lost its main label keeps its key, but not that label's constraints.
    LabelPredicate main = table.labelPredicate(table.name());
    if (main == null || table.key().filter(property::equals).isPresent()) {
      return holders.length > 0;
    }
    return Arrays.stream(holders).anyMatch(row -> main.test(tx, row));
  }

  @Override
  public void addNodes(RowGroup group, NodeTable table) {
    for (int i = 0; i < group.size(); i++) {
      if (group.isSound(i)) {
        group.added[i] =
            switch (group.key == null ? null : group.key.get(i)) {
              case Long number -> tx.addNode(table, number);
              case String text -> tx.addNode(table, text);
              case null, default -> tx.addNode(table);
            };
      }
    }
  }

  @Override
  public void finishNodes() {}

  @Override
  public void addEdges(RowGroup group, Relation relation, int[] sources, int[] targets) {
    for (int i = 0; i < group.size(); i++) {
      if (!group.isSound(i)) {
        continue;
      }
      if (relation.isSingle() && tx.target(relation, sources[i]) != ReadTx.NONE) {
        Destination.rejectSecondEdge(group, i, relation);
        continue;
      }
      try {
        group.added[i] = tx.addEdge(relation, sources[i], targets[i]);
      } catch (ConstraintException refused) {
        String cause = String.valueOf(refused.getMessage()).replaceFirst("\\.$", "");
        group.reject(i, group.rows.layout.ends().getLast(), cause, "Correct or remove this row");
      }
    }
  }

  @Override
  public void store(RowGroup group) {
    // First, since the labels decide which constraints hold.
    Destination.forEachLabel(group, (label, node) -> tx.setLabel(label, node, true));
    for (ValueVector vector : group.values) {
      for (int i = 0; i < group.size(); i++) {
        if (group.added[i] != ReadTx.NONE && !vector.isNull(i)) {
          tx.set(vector.property, group.added[i], vector.get(i));
        }
      }
    }
  }

  @Override
  public void commit() {
    tx.commit();
  }
}
