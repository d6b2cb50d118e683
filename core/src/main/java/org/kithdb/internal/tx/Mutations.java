package org.kithdb.internal.tx;

import static org.kithdb.internal.store.Version.LATEST;

import java.util.List;
import org.agrona.collections.IntArrayList;
import org.agrona.collections.LongArrayList;
import org.kithdb.internal.catalog.Catalog;
import org.kithdb.internal.catalog.Element;
import org.kithdb.internal.catalog.PrimaryKey;
import org.kithdb.internal.catalog.StoredAdjacency;
import org.kithdb.internal.catalog.StoredNodes;
import org.kithdb.internal.catalog.StoredProperty;
import org.kithdb.internal.catalog.StoredRelation;
import org.kithdb.internal.catalog.StoredTable;
import org.kithdb.internal.catalog.Watcher;
import org.kithdb.internal.derived.Declarer;
import org.kithdb.internal.derived.Derivation;
import org.kithdb.internal.derived.PropertyIndex;
import org.kithdb.internal.list.ListCursor;
import org.kithdb.internal.store.Version;
import org.kithdb.schema.Declaration;
import org.kithdb.schema.Drop;
import org.kithdb.schema.Type;

/**
 * Applies changes that are known to be allowed, live or from the log. Each one runs between its
 * watchers, and all derived data is right again before the next begins.
 */
final class Mutations implements Watcher.Adjustments {
  private final Catalog catalog;
  private final Declarer declarer;
  private final Version latest = new Version(LATEST);

  /** Property, row and amount of each change that a watcher has asked for. */
  private final LongArrayList adjustments = new LongArrayList();

  /** Table and row of each deletion. A row is not reused by the transaction that deleted it. */
  private final IntArrayList deleted = new IntArrayList();

  /** A logged transaction was accepted once, perhaps by a release with fewer checks. */
  boolean replaying;

  Mutations(Catalog catalog) {
    this.catalog = catalog;
    declarer = new Declarer(catalog);
  }

  /** Returns whether the declaration had an effect. */
  boolean declare(Declaration declaration, long commit) {
    int elements = catalog.size();
    List<PropertyIndex> indexes =
        declaration instanceof Drop ? catalog.elements(PropertyIndex.class, commit) : List.of();
    catalog.declareIn(commit);
    boolean changed = declarer.declare(declaration);
    indexes.stream().filter(index -> !index.existsAt(commit)).forEach(index -> index.empty(this));
    for (int id = elements; id < catalog.size(); id++) {
      if (catalog.element(id) instanceof Derivation derivation) {
        derivation.build();
        if (!replaying) {
          derivation.admit();
        }
      }
    }
    return changed;
  }

  int addNode(StoredNodes table) {
    return announce(table, table.rows.add());
  }

  int addNode(StoredNodes table, long value) {
    int node = table.rows.add();
    PrimaryKey key = table.keyOf(Type.LONG);
    key.property.setNumber(node, value);
    key.add(node);
    return announce(table, node);
  }

  int addNode(StoredNodes table, byte[] value) {
    int node = table.rows.add();
    PrimaryKey key = table.keyOf(Type.STRING);
    key.property.setBytes(node, value);
    key.add(node);
    return announce(table, node);
  }

  int addEdge(StoredRelation relation, int source, int target) {
    return announce(relation, relation.link(source, target));
  }

  void delete(StoredTable table, int row) {
    switch (table) {
      case StoredNodes nodes -> deleteNode(nodes, row);
      case StoredRelation relation -> deleteEdge(relation, row);
    }
  }

  private void deleteNode(StoredNodes table, int node) {
    for (StoredRelation relation : table.relations()) {
      if (relation.source() == table && relation.isSingle() && relation.exists(node, LATEST)) {
        deleteEdge(relation, node);
      } else if (relation.source() == table && !relation.isSingle()) {
        deleteEdges(relation, relation.out(), node);
      }
      if (relation.target() == table) {
        deleteEdges(relation, relation.in(), node);
      }
    }
    before(table, node);
    if (table.primaryKey != null) {
      table.primaryKey.remove(node);
    }
    table.rows.delete(node);
    clear(table, node, true);
  }

  private void deleteEdges(StoredRelation relation, StoredAdjacency adjacency, int node) {
    if (adjacency.degree(node, LATEST) > 0) {
      ListCursor edges = adjacency.cursor(latest);
      for (edges.seekEnd(node); edges.previous(); edges.seekEnd(node)) {
        deleteEdge(relation, edges.intField(adjacency.edgeField));
      }
    }
  }

  private void deleteEdge(StoredRelation relation, int edge) {
    before(relation, edge);
    relation.unlink(edge);
    clear(relation, edge, !relation.isSingle());
  }

  private void clear(StoredTable table, int row, boolean ownsRow) {
    List<StoredProperty> columns = table.columns();
    for (int i = 0; i < columns.size(); i++) {
      columns.get(i).clear(row);
    }
    if (ownsRow) {
      deleted.addInt(table.id);
      deleted.addInt(row);
    }
    settle();
  }

  void setNumber(StoredProperty property, int row, long number) {
    before(property, row);
    property.setNumber(row, number);
    announce(property, row);
  }

  void setBytes(StoredProperty property, int row, byte[] bytes) {
    before(property, row);
    property.setBytes(row, bytes);
    announce(property, row);
  }

  void setNull(StoredProperty property, int row) {
    before(property, row);
    property.clear(row);
    announce(property, row);
  }

  /** Completes a transaction that is about to commit. */
  void finish() {
    for (int i = 0; i < deleted.size(); i += 2) {
      ((StoredTable) catalog.element(deleted.getInt(i))).rows.recycle(deleted.getInt(i + 1));
    }
    deleted.clear();
  }

  void reset() {
    adjustments.clear();
    deleted.clear();
  }

  @Override
  public void add(StoredProperty property, int row, int amount) {
    int last = adjustments.size() - 3;
    if (last >= 0
        && adjustments.getLong(last) == property.id
        && adjustments.getLong(last + 1) == row) {
      adjustments.setLong(last + 2, adjustments.getLong(last + 2) + amount);
    } else {
      adjustments.addLong(property.id);
      adjustments.addLong(row);
      adjustments.addLong(amount);
    }
  }

  private int announce(Element changed, int row) {
    after(changed, row);
    settle();
    return row;
  }

  /**
   * Makes the changes that watchers asked for. Those have watchers too, declared later, so it ends.
   */
  private void settle() {
    while (!adjustments.isEmpty()) {
      long amount = popAdjustment();
      int row = (int) popAdjustment();
      var property = (StoredProperty) catalog.element((int) popAdjustment());
      if (amount != 0 && property.table().exists(row, LATEST)) {
        long value = property.values.getInt(row, LATEST) + amount;
        if (value != (int) value && !replaying) {
          throw Derivation.overflow(property);
        }
        before(property, row);
        property.setNumber(row, value);
        after(property, row);
      }
    }
  }

  private long popAdjustment() {
    return adjustments.removeAt(adjustments.size() - 1);
  }

  private void before(Element changing, int row) {
    for (Watcher watcher : changing.watchers()) {
      watcher.before(row, this);
    }
  }

  private void after(Element changed, int row) {
    for (Watcher watcher : changed.watchers()) {
      watcher.after(row, this);
    }
  }
}
