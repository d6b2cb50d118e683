package org.kithdb.internal.format1;

import static java.util.Objects.requireNonNull;
import static org.kithdb.internal.store.Version.LATEST;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.kithdb.internal.catalog.Catalog;
import org.kithdb.internal.catalog.Packing;
import org.kithdb.internal.catalog.PrimaryKey;
import org.kithdb.internal.catalog.SchemaView;
import org.kithdb.internal.catalog.StoredNodes;
import org.kithdb.internal.catalog.StoredProperty;
import org.kithdb.internal.catalog.StoredRelation;
import org.kithdb.internal.catalog.StoredTable;
import org.kithdb.internal.derived.Derivation;
import org.kithdb.internal.derived.Derivations;
import org.kithdb.internal.store.Blobs;
import org.kithdb.internal.store.Store;
import org.kithdb.schema.Column;
import org.kithdb.schema.Declaration;
import org.kithdb.schema.Edges;
import org.kithdb.schema.NodeTable;
import org.kithdb.schema.Nodes;
import org.kithdb.schema.Type;

/**
 * Counts out format 1's element numbers from its declarations, and makes today's element for each,
 * over the arrays that the store has under that number. A table keeps its number as its id, so its
 * nodes and edges keep theirs.
 */
final class Elements {
  private static final long NOW = Long.MAX_VALUE;

  private final Catalog catalog;
  private final Store store;
  private final SchemaView schema;
  private final IndexHistory indexes;
  private final List<StoredNodes> nodeTables = new ArrayList<>();
  private final Map<StoredTable, RowStack> rows = new HashMap<>();
  private final Map<Integer, StoredProperty> properties = new HashMap<>();
  private int nextNumber;

  /** Derived data that the checkpoint declares is stored in it. */
  private boolean inCheckpoint = true;

  Elements(Catalog catalog, IndexHistory indexes) {
    this.catalog = catalog;
    this.indexes = indexes;
    store = catalog.store();
    schema = new SchemaView(catalog, () -> NOW);
  }

  StoredTable table(int number) {
    return catalog.table(number);
  }

  StoredProperty property(int number) {
    return requireNonNull(properties.get(number), "No property has this number");
  }

  RowStack rows(StoredTable table) {
    return requireNonNull(rows.get(table));
  }

  void declare(Nodes nodes) {
    var table = (StoredNodes) schema.findTable(nodes.label()).orElse(null);
    if (table == null) {
      table = addTable(() -> new StoredNodes(catalog, nodes.label()));
      nodeTables.add(table);
      Column key = nodes.key();
      if (key != null) {
        StoredProperty property = addProperty(table, key, StoredProperty.Role.KEY);
        store.renameCells(table.id + "/keys", property.id + "/keys");
        table.addKey(property);
      }
    }
    addColumns(table, nodes.columns());
    for (String label : nodes.labels()) {
      if (table.findLabel(label, NOW) == null) {
        addLabel(table, label);
      }
    }
    nextNumber += indexes.extend(table);
  }

  void declare(Edges edges) {
    StoredNodes source = schema.table(edges.source());
    StoredNodes target = schema.table(edges.target());
    StoredRelation relation = source.findRelation(edges.type(), target, NOW);
    if (relation == null) {
      relation =
          addTable(
              () -> StoredRelation.create(catalog, source, edges.type(), target, edges.shape()));
      // Each direction was an element.
      nextNumber += relation.isUndirected() ? 1 : 2;
    }
    addColumns(relation, edges.columns());
  }

  void declare(IndexHistory.Entry index) {
    nextNumber += indexes.add(index, nodeTables);
  }

  void drop(String name) {
    indexes.drop(name, nodeTables);
  }

  /** In both formats it makes two elements: the derivation, and its direction or its property. */
  void derive(Declaration declaration) {
    int id = catalog.nextElementId();
    adoptArrays(id);
    adoptArrays(id + 1);
    Derivations.create(catalog, schema, declaration);
    if (!inCheckpoint) {
      ((Derivation) catalog.element(id)).build();
    }
    if (catalog.element(id + 1) instanceof StoredProperty derived
        && derived.table() instanceof StoredNodes table) {
      nextNumber += indexes.extend(table);
    }
  }

  /** Follows the checkpoint's last declaration. */
  void finishCheckpoint() {
    inCheckpoint = false;
    nodeTables.forEach(Elements::releaseKeysOfUnlabelled);
  }

  /** In format 1, a node that lost its label went on holding its key. */
  private static void releaseKeysOfUnlabelled(StoredNodes table) {
    PrimaryKey key = table.key(NOW);
    if (key != null && table.findLabel(NodeTable.UNLABELLED, NOW) != null) {
      for (int row = 0, limit = table.rowLimit(LATEST); row < limit; row++) {
        if (!table.bearsOwnLabel(row, LATEST)) {
          key.remove(row);
        }
      }
    }
  }

  private <T extends StoredTable> T addTable(Supplier<T> maker) {
    catalog.resumeAt(nextNumber++, catalog.nextElementId());
    T table = maker.get();
    rows.put(table, new RowStack(store, table));
    return table;
  }

  private void addColumns(StoredTable table, List<Column> columns) {
    for (Column column : columns) {
      if (table.findProperty(column.name(), NOW) == null) {
        addProperty(table, column, StoredProperty.Role.PLAIN);
      }
    }
  }

  private StoredProperty addProperty(StoredTable table, Column column, StoredProperty.Role role) {
    int number = adoptArrays(catalog.nextElementId());
    StoredProperty property = table.addProperty(column, role);
    if (column.type() == Type.ANY) {
      property.storage.openColumn(Packing.TAGGED);
    } else if (column.type() == Type.LIST) {
      encodeAnewWhenCopied(property);
    }
    properties.put(number, property);
    return property;
  }

  /** Format 1's encoding of a list can be read, but its members cannot be reached directly. */
  private static void encodeAnewWhenCopied(StoredProperty lists) {
    lists
        .cells()
        .belongTo(
            copy -> {
              var blobs = new Blobs(copy.target());
              copy.fill(
                  lists.cells(),
                  row ->
                      blobs.add(
                          Packing.TAGGED.toBytes(requireNonNull(lists.get(row, copy.version())))));
            });
  }

  private void addLabel(StoredNodes table, String name) {
    int number = adoptArrays(catalog.nextElementId());
    StoredProperty marks = table.addLabel(name, true).marks();
    // This counts its bits by group.
    marks.storage.finishLoad();
    properties.put(number, marks);
    // The label was an element beside its marks.
    nextNumber++;
  }

  /** Takes the next number, and gives its arrays to the element that is about to get an id. */
  private int adoptArrays(int id) {
    store.renameCells(nextNumber + "/", id + "/");
    return nextNumber++;
  }
}
