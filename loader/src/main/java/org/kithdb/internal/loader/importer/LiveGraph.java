package org.kithdb.internal.loader.importer;

import org.kithdb.ReadTx;
import org.kithdb.error.ConstraintException;
import org.kithdb.internal.catalog.SchemaView;
import org.kithdb.internal.catalog.StoredNodes;
import org.kithdb.internal.catalog.StoredTable;
import org.kithdb.internal.graph.GraphWriter;
import org.kithdb.schema.Label;
import org.kithdb.schema.NodeTable;
import org.kithdb.schema.Property;
import org.kithdb.schema.Relation;

/** An open database, changed by one transaction that the workers pass from one to the next. */
record LiveGraph(GraphWriter tx, Runnable end) implements Destination {
  @Override
  public SchemaView schema() {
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
  public boolean holds(String label, String property, Object value) {
    return !tx.findNodes(label, property, value).isEmpty();
  }

  @Override
  public Property propertyFor(StoredTable table, String name) {
    return tx.propertyFor(table, name);
  }

  @Override
  public Label labelFor(StoredNodes table, String name) {
    return tx.labelFor(table, name);
  }

  @Override
  public long addSharedEdge(long source, String type, long target) {
    return tx.addSharedEdge(source, type, target);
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
    // A label brings its key and constraints, so one is lost before the values, and gained after.
    setLabels(group, true);
    group.values.forEach(
        (name, vector) ->
            vector.forEach(group.added, (value, row) -> tx.set(group.property(name), row, value)));
    for (int i = 0; i < group.size(); i++) {
      int row = group.added[i];
      if (row != ReadTx.NONE) {
        group.others(i).forEach((name, value) -> tx.set(group.property(name), row, value));
      }
    }
    setLabels(group, false);
  }

  private void setLabels(RowGroup group, boolean losses) {
    Destination.forEachLabel(
        group,
        (label, node) -> {
          if (label.name().equals(NodeTable.UNLABELLED) == losses) {
            tx.setLabel(label, node, true);
          }
        });
  }

  @Override
  public void commit() {
    end.run();
  }
}
