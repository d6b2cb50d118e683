package org.kithdb.internal.tx;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.kithdb.error.ConstraintException;
import org.kithdb.error.LimitException;
import org.kithdb.error.SchemaException;
import org.kithdb.internal.catalog.Catalog;
import org.kithdb.internal.catalog.StoredLabel;
import org.kithdb.internal.catalog.StoredNodes;
import org.kithdb.internal.catalog.StoredProperty;
import org.kithdb.internal.catalog.StoredProperty.Access;
import org.kithdb.internal.catalog.StoredRelation;
import org.kithdb.internal.catalog.StoredTable;
import org.kithdb.internal.catalog.Watcher;
import org.kithdb.internal.graph.GraphWriter;
import org.kithdb.internal.value.Values;
import org.kithdb.schema.Declaration;
import org.kithdb.schema.Label;
import org.kithdb.schema.NodeTable;
import org.kithdb.schema.Property;
import org.kithdb.schema.Relation;
import org.kithdb.schema.Type;

/**
 * Checks each change, and hands those that are allowed to the {@link Redo} record, which applies
 * them. A refusal comes before any effect. A failure after that leaves the transaction able only to
 * roll back.
 */
public final class WriteTransaction extends ReadTransaction implements GraphWriter {
  private final Redo redo;
  private final long memoryLimit;

  /** Set during each change, and so left set by one that fails half-way. */
  private boolean torn;

  private long committedVersion;

  public WriteTransaction(
      Catalog catalog, long commit, Workspace workspace, Redo redo, long memoryLimit) {
    super(catalog, LATEST, commit, workspace);
    this.redo = redo;
    this.memoryLimit = memoryLimit;
  }

  /** Finishes the changes, after which they must be logged or rolled back. */
  public void prepareCommit() {
    startChange();
    redo.finish();
    committedVersion = catalog.store().now();
  }

  /** The state that it leads to, once prepared. */
  public Snapshot result() {
    return new Snapshot(commit, committedVersion);
  }

  @Override
  public void declare(Declaration... declarations) {
    declare(List.of(declarations));
  }

  @Override
  public void declare(Iterable<? extends Declaration> declarations) {
    int elements = catalog.size();
    int applied = catalog.historySize();
    startChange();
    try {
      for (Declaration declaration : declarations) {
        redo.declare(declaration, commit);
      }
    } catch (SchemaException refused) {
      torn = catalog.size() != elements || catalog.historySize() != applied;
      throw refused;
    }
    torn = false;
  }

  @Override
  public int addNode(NodeTable table) {
    StoredNodes nodes = nodes(table);
    if (nodes.primaryKey != null) {
      throw new SchemaException(
          "A %s needs its key, %s.".formatted(nodes, nodes.primaryKey.property));
    }
    startChange();
    return finished(redo.addNode(nodes));
  }

  @Override
  public int addNode(NodeTable table, long key) {
    requireNew(nodes(table), find(table, key));
    startChange();
    return finished(redo.addNode(nodes(table), key));
  }

  @Override
  public int addNode(NodeTable table, String key) {
    byte[] bytes = nodes(table).keyOf(Type.STRING).property.toBytes(key);
    requireNew(nodes(table), find(table, key));
    startChange();
    return finished(redo.addNode(nodes(table), bytes));
  }

  @Override
  public boolean deleteNode(NodeTable table, int node) {
    return delete(nodes(table), node);
  }

  @Override
  public int addEdge(Relation relation, int source, int target) {
    StoredRelation edges = edges(relation);
    requireRow(edges.source(), source, edges);
    requireRow(edges.target(), target, edges);
    if (edges.isSingle() && edges.exists(source, version)) {
      throw new ConstraintException(
          "%s already has its one %s edge. Delete that first."
              .formatted(edges.source().describe(source), edges.type()));
    }
    for (Watcher watcher : edges.watchers()) {
      watcher.admit(source, target);
    }
    startChange();
    return finished(redo.addEdge(edges, source, target));
  }

  @Override
  public boolean deleteEdge(Relation relation, int edge) {
    return delete(edges(relation), edge);
  }

  private boolean delete(StoredTable table, int row) {
    if (!table.exists(row, version)) {
      return false;
    }
    startChange();
    redo.delete(table, row);
    torn = false;
    return true;
  }

  @Override
  public void set(Property property, int row, @Nullable Object value) {
    StoredProperty column = column(property);
    if (value != null && column.isNumber()) {
      setNumber(column, row, column.toNumber(value));
      return;
    }
    byte[] bytes = value == null ? null : column.toBytes(value);
    if (value != null && column.isUnique()) {
      Uniqueness.admitValue(this, column, row, value);
    }
    startSetting(column, row);
    if (bytes == null) {
      redo.setNull(column, row);
    } else {
      redo.setBytes(column, row, bytes);
    }
    torn = false;
  }

  @Override
  public void setInt(Property property, int row, int value) {
    setNumber(column(property, Access.INT), row, value);
  }

  @Override
  public void setLong(Property property, int row, long value) {
    setNumber(column(property, Access.LONG), row, value);
  }

  @Override
  public void setLabel(Label label, int node, boolean present) {
    StoredProperty column = bits(label);
    requireRow(column.table(), node, column);
    Uniqueness.admitLabel(this, (StoredLabel) label, node, present);
    setNumber(column, node, present ? 1 : 0);
  }

  private void setNumber(StoredProperty column, int row, long number) {
    if (column.isUnique()) {
      Uniqueness.admitValue(this, column, row, Values.fromNumber(column.type(), number));
    }
    startSetting(column, row);
    redo.setNumber(column, row, number);
    torn = false;
  }

  private void startSetting(StoredProperty column, int row) {
    if (column.role == StoredProperty.Role.KEY || column.isDerived()) {
      throw new SchemaException(
          "%s cannot be set: it is %s."
              .formatted(column, column.isDerived() ? "derived" : "the key"));
    }
    requireRow(column.table(), row, column);
    startChange();
  }

  private void startChange() {
    requireLive(version);
    if (torn) {
      throw new IllegalStateException(
          "An earlier change in this transaction failed half-way, so it can only roll back.");
    }
    torn = true;
    if (catalog.store().memoryBytes() > memoryLimit) {
      throw new LimitException(
          ("The transaction needs more than the memory limit of %,d MiB. Split it, end long-running"
                  + " readers, or raise the limit.")
              .formatted(memoryLimit >> 20));
    }
  }

  private int finished(int row) {
    torn = false;
    return row;
  }

  private void requireRow(StoredTable table, int row, Object neededBy) {
    if (!table.exists(row, version)) {
      throw new ConstraintException(
          "%s needs a row of %s, which has none numbered %d. Look it up in this transaction."
              .formatted(neededBy, table, row));
    }
  }

  private static void requireNew(StoredNodes table, int holder) {
    if (holder != NONE) {
      throw new ConstraintException(
          table.describe(holder) + " already exists. Use another key, or update that node.");
    }
  }
}
