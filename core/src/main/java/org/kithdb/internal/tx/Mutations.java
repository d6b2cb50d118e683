package org.kithdb.internal.tx;

import static java.util.Objects.requireNonNull;
import static org.kithdb.internal.store.Version.LATEST;

import java.util.ArrayList;
import java.util.List;
import org.agrona.collections.IntArrayList;
import org.agrona.collections.LongArrayList;
import org.kithdb.internal.catalog.Catalog;
import org.kithdb.internal.catalog.EdgeType;
import org.kithdb.internal.catalog.Element;
import org.kithdb.internal.catalog.Ids;
import org.kithdb.internal.catalog.Packing;
import org.kithdb.internal.catalog.PrimaryKey;
import org.kithdb.internal.catalog.SharedEdges;
import org.kithdb.internal.catalog.StoredAdjacency;
import org.kithdb.internal.catalog.StoredLabel;
import org.kithdb.internal.catalog.StoredNodes;
import org.kithdb.internal.catalog.StoredProperty;
import org.kithdb.internal.catalog.StoredRelation;
import org.kithdb.internal.catalog.StoredTable;
import org.kithdb.internal.catalog.Watcher;
import org.kithdb.internal.derived.Derivation;
import org.kithdb.internal.index.IndexUpdater;
import org.kithdb.internal.list.ListCursor;
import org.kithdb.internal.store.Version;
import org.kithdb.schema.Column;
import org.kithdb.schema.Declaration;
import org.kithdb.schema.Type;

/**
 * Applies changes that are known to be allowed, live or from the log. Each one runs between its
 * watchers, and all derived data is right again before the next begins.
 */
public final class Mutations implements Watcher.Adjustments {
  final IndexUpdater indexes;

  private final Catalog catalog;
  private final Declarer declarer;
  private final Version latest = new Version(LATEST);

  /** The property of each change that a watcher has asked for, and then its row and amount. */
  private final List<StoredProperty> adjusted = new ArrayList<>();

  private final LongArrayList adjustments = new LongArrayList();

  /** Table and row of each deletion. A row is not reused by the transaction that deleted it. */
  private final IntArrayList deleted = new IntArrayList();

  /** A logged transaction was accepted once, perhaps by a release with fewer checks. */
  public boolean replaying;

  public Mutations(Catalog catalog) {
    this.catalog = catalog;
    indexes = new IndexUpdater(catalog);
    declarer = new Declarer(catalog, this);
  }

  /** Returns whether the declaration had an effect. */
  public boolean declare(Declaration declaration) {
    int changes = catalog.changes();
    indexes.declare(declaration, !replaying, () -> apply(declaration));
    return catalog.changes() > changes;
  }

  private void apply(Declaration declaration) {
    for (Derivation derivation : declarer.declare(declaration)) {
      derivation.build();
      if (!replaying) {
        derivation.admit();
      }
    }
  }

  /** Adds a property that no schema has declared. */
  public StoredProperty addProperty(StoredTable table, String name) {
    return table.addProperty(Column.undeclared(name), StoredProperty.Role.PLAIN);
  }

  /** Adds a label that no schema has declared. */
  public StoredLabel addLabel(StoredNodes table, String name) {
    indexes.labelAdded(name);
    return table.addLabel(name, false);
  }

  SharedEdges sharedEdges() {
    return requireNonNull(catalog.sharedEdges(Long.MAX_VALUE));
  }

  public int addNode(StoredNodes table, int node) {
    table.rows.take(node);
    return announce(table, node);
  }

  public int addNode(StoredNodes table, int node, long value) {
    table.rows.take(node);
    PrimaryKey key = table.keyOf(Type.LONG, Long.MAX_VALUE);
    key.property.storage.put(node, Packing.LONG, value);
    key.add(node);
    return announce(table, node);
  }

  public int addNode(StoredNodes table, int node, byte[] value) {
    table.rows.take(node);
    PrimaryKey key = table.keyOf(Type.STRING, Long.MAX_VALUE);
    key.property.storage.put(node, Packing.STRING, value);
    key.add(node);
    return announce(table, node);
  }

  public int addEdge(StoredRelation relation, int edge, int source, int target) {
    relation.link(edge, source, target);
    return announce(relation, edge);
  }

  int addSharedEdge(int edge, long source, EdgeType type, long target) {
    sharedEdges().link(edge, source, type, target);
    return announce(sharedEdges(), edge);
  }

  public void delete(StoredTable table, int row) {
    switch (table) {
      case StoredNodes nodes -> deleteNode(nodes, row);
      case StoredRelation relation -> deleteEdge(relation, row);
      case SharedEdges shared -> {
        vacate(shared, row);
        recycleLater(shared, row);
      }
    }
  }

  /** Deletes a shared edge, and does not free its row. */
  void vacate(SharedEdges shared, int edge) {
    before(shared, edge);
    shared.unlink(edge);
    clear(shared, edge, false);
  }

  private void deleteNode(StoredNodes table, int node) {
    for (StoredRelation relation : table.relations()) {
      if (!relation.isIn(catalog)) {
        continue;
      }
      if (relation.source() == table && relation.isSingle() && relation.exists(node, LATEST)) {
        deleteEdge(relation, node);
      } else if (relation.source() == table && !relation.isSingle()) {
        deleteEdges(relation, relation.out(), node);
      }
      if (relation.target() == table) {
        deleteEdges(relation, relation.in(), node);
      }
    }
    SharedEdges shared = catalog.sharedEdges(Long.MAX_VALUE);
    if (shared != null) {
      deleteSharedEdges(shared, Ids.of(table.id, node), true);
      deleteSharedEdges(shared, Ids.of(table.id, node), false);
    }
    before(table, node);
    PrimaryKey key = table.key(Long.MAX_VALUE);
    if (key != null) {
      key.before(node, this);
    }
    table.rows.delete(node);
    clear(table, node, true);
  }

  private void deleteSharedEdges(SharedEdges shared, long node, boolean outward) {
    var edges = new IntArrayList();
    shared.visit(node, outward, null, Ids.NULL, latest, (_, edge) -> edges.pushInt(Ids.row(edge)));
    // From the end, where a removal moves nothing.
    while (!edges.isEmpty()) {
      delete(shared, edges.popInt());
    }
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
    table.clear(row);
    if (ownsRow) {
      recycleLater(table, row);
    }
    settle();
  }

  private void recycleLater(StoredTable table, int row) {
    deleted.addInt(table.id);
    deleted.addInt(row);
  }

  public void set(StoredProperty property, int row, Object value) {
    before(property, row);
    property.storage.put(row, value);
    announce(property, row);
  }

  public void setNumber(StoredProperty property, int row, Packing packing, long number) {
    before(property, row);
    property.storage.put(row, packing, number);
    announce(property, row);
  }

  public void setBytes(StoredProperty property, int row, Packing packing, byte[] bytes) {
    before(property, row);
    property.storage.put(row, packing, bytes);
    announce(property, row);
  }

  public void setNull(StoredProperty property, int row) {
    before(property, row);
    property.storage.clear(row);
    announce(property, row);
  }

  /** Completes a transaction that is about to commit. */
  public void finish() {
    for (int i = 0; i < deleted.size(); i += 2) {
      StoredTable table = catalog.table(deleted.getInt(i));
      if (table.isIn(catalog)) {
        table.rows.recycle(deleted.getInt(i + 1));
      }
    }
    deleted.clear();
  }

  void reset() {
    indexes.reset();
    adjusted.clear();
    adjustments.clear();
    deleted.clear();
  }

  @Override
  public void add(StoredProperty property, int row, int amount) {
    int last = adjustments.size() - 2;
    if (last >= 0 && adjusted.getLast().id == property.id && adjustments.getLong(last) == row) {
      adjustments.setLong(last + 1, adjustments.getLong(last + 1) + amount);
    } else {
      adjusted.add(property);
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
      StoredProperty property = adjusted.removeLast();
      if (amount != 0 && property.table().exists(row, LATEST)) {
        long value = property.cells().getInt(row, LATEST) + amount;
        if (value != (int) value && !replaying) {
          throw Derivation.overflow(property);
        }
        before(property, row);
        property.storage.put(row, Packing.INT, value);
        after(property, row);
      }
    }
  }

  private long popAdjustment() {
    return adjustments.removeAt(adjustments.size() - 1);
  }

  private void before(Element changing, int row) {
    indexes.before(changing, row);
    for (Watcher watcher : changing.watchers()) {
      watcher.before(row, this);
    }
  }

  private void after(Element changed, int row) {
    indexes.after(changed, row);
    for (Watcher watcher : changed.watchers()) {
      watcher.after(row, this);
    }
  }
}
