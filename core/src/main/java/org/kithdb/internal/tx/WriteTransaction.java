package org.kithdb.internal.tx;

import static java.util.Objects.requireNonNull;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.kithdb.error.ConstraintException;
import org.kithdb.error.LimitException;
import org.kithdb.error.SchemaException;
import org.kithdb.internal.catalog.Catalog;
import org.kithdb.internal.catalog.EdgeType;
import org.kithdb.internal.catalog.Identifiers;
import org.kithdb.internal.catalog.Ids;
import org.kithdb.internal.catalog.Packing;
import org.kithdb.internal.catalog.PrimaryKey;
import org.kithdb.internal.catalog.RelationView;
import org.kithdb.internal.catalog.StoredLabel;
import org.kithdb.internal.catalog.StoredNodes;
import org.kithdb.internal.catalog.StoredProperty;
import org.kithdb.internal.catalog.StoredProperty.Access;
import org.kithdb.internal.catalog.StoredRelation;
import org.kithdb.internal.catalog.StoredTable;
import org.kithdb.internal.catalog.Watcher;
import org.kithdb.internal.graph.GraphWriter;
import org.kithdb.internal.index.ConstraintChecker;
import org.kithdb.internal.value.JavaValues;
import org.kithdb.internal.value.Values;
import org.kithdb.schema.Declaration;
import org.kithdb.schema.Label;
import org.kithdb.schema.NodeTable;
import org.kithdb.schema.Property;
import org.kithdb.schema.Relation;
import org.kithdb.schema.Table;
import org.kithdb.schema.Type;

/**
 * Checks each change, and hands those that are allowed to the {@link Redo} record, which applies
 * them. A refusal comes before any effect. A failure after that leaves the transaction able only to
 * roll back.
 */
public final class WriteTransaction extends ReadTransaction implements GraphWriter {
  private final Redo redo;
  private final ConstraintChecker constraints;
  private final long memoryLimit;

  /** Set during each change, and so left set by one that fails half-way. */
  private boolean torn;

  private long committedVersion;

  public WriteTransaction(
      Catalog catalog, long commit, Workspace workspace, Redo redo, long memoryLimit) {
    super(catalog, LATEST, commit, workspace);
    this.redo = redo;
    constraints = new ConstraintChecker(redo.indexes(), this);
    this.memoryLimit = memoryLimit;
    catalog.declareIn(commit);
  }

  /** Finishes the changes, after which they must be logged or rolled back. */
  public void prepareCommit() {
    startChange();
    constraints.requireUnique();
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
    int changes = catalog.changes();
    startChange();
    try {
      for (Declaration declaration : declarations) {
        redo.declare(declaration);
      }
    } catch (SchemaException refused) {
      torn = catalog.changes() != changes;
      throw refused;
    }
    torn = false;
  }

  @Override
  public int addNode(NodeTable table) {
    StoredNodes nodes = nodes(table);
    PrimaryKey key = nodes.key(commit);
    if (key != null) {
      throw new SchemaException("A %s needs its key, %s.".formatted(nodes, key.property));
    }
    startChange();
    return finished(redo.addNode(nodes));
  }

  @Override
  public int addNode(NodeTable table, long key) {
    admitNode(nodes(table), find(table, key), key);
    startChange();
    return finished(redo.addNode(nodes(table), key));
  }

  @Override
  public int addNode(NodeTable table, String key) {
    byte[] bytes = nodes(table).keyOf(Type.STRING, commit).property.toBytes(Packing.STRING, key);
    admitNode(nodes(table), find(table, key), key);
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
    requireRow(relation.source(), source, relation);
    requireRow(relation.target(), target, relation);
    if (edges == null) {
      long from = Ids.of(relation.source().id(), source);
      return Ids.row(addSharedEdge(from, relation.type(), Ids.of(relation.target().id(), target)));
    }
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
  public long addSharedEdge(long source, String typeName, long target) {
    requireRow(catalog.table(Ids.table(source)), Ids.row(source), typeName);
    requireRow(catalog.table(Ids.table(target)), Ids.row(target), typeName);
    EdgeType type = schema().sharedType(typeName);
    if (type == null) {
      Identifiers.requireValid(typeName);
    }
    startChange();
    int edge = redo.addSharedEdge(source, type != null ? type : redo.addType(typeName), target);
    return Ids.of(requireNonNull(catalog.sharedEdges(commit)).id, finished(edge));
  }

  @Override
  public boolean deleteEdge(Relation relation, int edge) {
    StoredRelation own = edges(relation);
    return exists(relation, edge)
        && delete(own != null ? own : ((RelationView) relation).shared(), edge);
  }

  @Override
  public boolean delete(long id) {
    return exists(id) && delete(catalog.table(Ids.table(id)), Ids.row(id));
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
  public ConstraintChecker.Statement beginStatement() {
    return constraints.beginStatement();
  }

  @Override
  public void checkStatement() {
    constraints.requireUnique();
  }

  @Override
  public Catalog catalog() {
    return catalog;
  }

  @Override
  public StoredProperty propertyFor(StoredTable table, String name) {
    StoredProperty property = table.findProperty(name, commit);
    if (property == null) {
      Identifiers.requireValid(name);
      startChange();
      property = redo.addProperty(table, name);
      torn = false;
    }
    return property;
  }

  @Override
  public StoredLabel labelFor(StoredNodes table, String name) {
    StoredLabel label = table.findLabel(name, commit);
    if (label == null) {
      startChange();
      label = redo.addLabel(table, name);
      torn = false;
    }
    return label;
  }

  @Override
  public void set(Property property, int row, @Nullable Object written) {
    StoredProperty column = settable(property, row);
    Object given = written == null ? null : JavaValues.toStored(written);
    if (given != null) {
      column.requireFits(row, given);
    }
    Object value = given == null ? null : column.coerce(row, given);
    if (column.role == StoredProperty.Role.KEY
        && ((StoredNodes) column.table()).bearsOwnLabel(row, version)) {
      requireFreeKey((StoredNodes) column.table(), row, value);
    }
    if (value == null) {
      startChange();
      redo.setNull(column, row);
    } else {
      Packing packing = Packing.of(value);
      byte[] bytes = packing.isNumber() ? null : column.toBytes(packing, value);
      constraints.admitValue(column, row, value);
      startChange();
      if (bytes == null) {
        redo.setNumber(column, row, packing, packing.toNumber(value));
      } else {
        redo.setBytes(column, row, packing, bytes);
      }
    }
    torn = false;
  }

  @Override
  public void setInt(Property property, int row, int value) {
    setNumber(settable(property, row), row, Access.INT, value);
  }

  @Override
  public void setLong(Property property, int row, long value) {
    setNumber(settable(property, row), row, Access.LONG, value);
  }

  private void setNumber(StoredProperty column, int row, Access access, long number) {
    Packing packing = column.packingFor(access);
    if (packing != null && column.role == StoredProperty.Role.PLAIN) {
      if (constraints.concerns(column)) {
        constraints.admitValue(column, row, packing.fromNumber(number));
      }
      startChange();
      redo.setNumber(column, row, packing, number);
      torn = false;
    } else {
      column.requireAccess(access);
      set(column, row, (access == Access.INT ? Packing.INT : Packing.LONG).fromNumber(number));
    }
  }

  @Override
  public void setLabel(Label label, int node, boolean present) {
    StoredProperty marks = marks(label);
    var table = (StoredNodes) marks.table();
    requireRow(table, node, marks);
    if (marks.getBoolean(node, version) == present) {
      return;
    }
    boolean marksLoss = marks.nameAt(commit).equals(NodeTable.UNLABELLED);
    if (!present && marksLoss) {
      requireFitForOwnLabel(table, node);
    }
    if (present) {
      admitRelabelling(marksLoss ? table.nameAt(commit) : marks.nameAt(commit));
    }
    if (present != marksLoss) {
      constraints.admitLabel(marks, node);
    }
    startChange();
    if (present) {
      redo.setNumber(marks, node, Packing.BOOLEAN, 1);
    } else {
      redo.setNull(marks, node);
    }
    torn = false;
  }

  private void admitRelabelling(String label) {
    if (schema().findTable(label).orElse(null) instanceof StoredNodes home) {
      for (Watcher watcher : home.watchers()) {
        watcher.admitRelabelling();
      }
    }
  }

  /** A node that regains its table's label is bound again by that label's key and types. */
  private void requireFitForOwnLabel(StoredNodes table, int node) {
    table.forEachValue(
        node,
        commit,
        version,
        property -> {
          Object value = requireNonNull(property.get(node, version));
          if (property.isStrict() && !property.accepts(value)) {
            throw property.misfit(value);
          }
        });
    PrimaryKey key = table.key(commit);
    if (key != null) {
      requireFreeKey(table, node, key.property.get(node, version));
    }
  }

  private void requireFreeKey(StoredNodes table, int node, @Nullable Object value) {
    PrimaryKey key = requireNonNull(table.key(commit));
    if (value == null) {
      throw new ConstraintException("A %s needs its key, %s.".formatted(table, key.property));
    }
    int holder = key.find(value, version);
    requireNew(table, holder == node ? NONE : holder, value);
  }

  private StoredProperty settable(Property property, int row) {
    StoredRelation moved =
        property instanceof RelationView.Key key ? key.table().moved(catalog, commit) : null;
    StoredProperty column = moved == null ? column(property) : propertyFor(moved, property.name());
    if (column.isDerived()) {
      throw new SchemaException(column + " cannot be set: it is derived.");
    }
    requireRow(
        property instanceof RelationView.Key ? property.table() : column.table(), row, column);
    return column;
  }

  private void startChange() {
    requireLive(version);
    if (torn) {
      throw new IllegalStateException(
          "An earlier change in this transaction failed half-way, so it can only roll back.");
    }
    torn = true;
    redo.dropIfLong();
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

  private void requireRow(Table table, int row, Object neededBy) {
    if (!exists(table, row)) {
      throw new ConstraintException(
          "%s needs a row of %s, which has none numbered %d. Look it up in this transaction."
              .formatted(neededBy, table, row));
    }
  }

  private void admitNode(StoredNodes table, int holder, Object key) {
    requireNew(table, holder, key);
    constraints.admitNode(requireNonNull(table.key(commit)).property, key);
  }

  private void requireNew(StoredNodes table, int holder, Object key) {
    if (holder != NONE) {
      String name = requireNonNull(table.key(commit)).property.name();
      throw new ConstraintException(
          "%s already exists with label `%s` and property `%s` = %s. Use another key, or update that node."
              .formatted(table.describe(holder), table, name, Values.quote(key)));
    }
  }
}
