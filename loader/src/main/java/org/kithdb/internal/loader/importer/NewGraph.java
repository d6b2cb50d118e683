package org.kithdb.internal.loader.importer;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.kithdb.BulkWriter;
import org.kithdb.ReadTx;
import org.kithdb.error.KithException;
import org.kithdb.internal.catalog.SchemaView;
import org.kithdb.internal.catalog.StoredNodes;
import org.kithdb.internal.catalog.StoredTable;
import org.kithdb.internal.graph.GraphLoad;
import org.kithdb.internal.loader.bulk.Origin;
import org.kithdb.schema.Label;
import org.kithdb.schema.NodeTable;
import org.kithdb.schema.Property;
import org.kithdb.schema.Relation;
import org.kithdb.schema.Table;

/** A new database, filled by a bulk load. */
@SuppressWarnings("ThreadLocalUsage") // The threads that use them end with the import.
final class NewGraph implements Destination {
  private record Keys(Origin origin, int column) {}

  private final GraphLoad load;
  private final ThreadLocal<ReadTx> readers;
  private final ThreadLocal<BulkWriter> writers;

  /** Where each table's keys were read, by the first row of each batch. */
  private final Map<NodeTable, NavigableMap<Integer, Keys>> keys = new LinkedHashMap<>();

  NewGraph(GraphLoad load) {
    this.load = load;
    this.readers = ThreadLocal.withInitial(load::reader);
    this.writers = ThreadLocal.withInitial(load::writer);
  }

  @Override
  public SchemaView schema() {
    return load.schema();
  }

  @Override
  public boolean isConcurrent() {
    return true;
  }

  @Override
  public ReadTx reader() {
    return readers.get();
  }

  @Override
  public boolean holds(String label, String property, Object value) {
    return false;
  }

  @Override
  public Property propertyFor(StoredTable table, String name) {
    return load.propertyFor(table, name);
  }

  @Override
  public Label labelFor(StoredNodes table, String name) {
    return load.labelFor(table, name);
  }

  @Override
  public long addSharedEdge(long source, String type, long target) {
    return load.addSharedEdge(source, type, target);
  }

  @Override
  public void addNodes(RowGroup group, NodeTable table) {
    int first = reserve(group, table);
    if (group.key != null) {
      IntStream sound = IntStream.of(group.origins).filter(row -> !group.rows.isRejected(row));
      keys.computeIfAbsent(table, _ -> new TreeMap<>())
          .put(first, new Keys(group.rows.batch.origin(sound), group.key.column));
    }
  }

  @Override
  public void finishNodes() {
    keys.forEach(
        (table, batches) -> {
          int duplicate = load.indexKeys(table);
          if (duplicate != ReadTx.NONE) {
            throw duplicateKey(table.key().orElseThrow(), duplicate, batches);
          }
        });
  }

  @Override
  public void addEdges(RowGroup group, Relation relation, int[] sources, int[] targets) {
    if (!relation.isSingle()) {
      reserve(group, relation);
      group.sources = sources;
      group.targets = targets;
      return;
    }
    BulkWriter writer = writers.get();
    for (int i = 0; i < group.size(); i++) {
      if (group.isSound(i) && writer.link(relation, sources[i], targets[i])) {
        group.added[i] = sources[i];
      } else {
        Destination.rejectSecondEdge(group, i, relation);
      }
    }
  }

  @Override
  public void store(RowGroup group) {
    BulkWriter writer = writers.get();
    if (group.draft.table instanceof Relation relation) {
      for (int i = 0; i < group.sources.length; i++) {
        if (group.added[i] != ReadTx.NONE) {
          writer.setEnds(relation, group.added[i], group.sources[i], group.targets[i]);
        }
      }
    }
    // First, since a node that lacks its table's label is not held to that label's types.
    Destination.forEachLabel(group, writer::setLabel);
    if (group.key != null) {
      group.key.store(writer, group.property(group.key.name), group.added);
    }
    group.values.forEach((name, vector) -> vector.store(writer, group.property(name), group.added));
    for (int i = 0; i < group.size(); i++) {
      int row = group.added[i];
      if (row != ReadTx.NONE && !group.others(i).isEmpty()) {
        group.others(i).forEach((name, value) -> writer.set(group.property(name), row, value));
      }
    }
  }

  @Override
  public void commit() {
    load.commit();
  }

  private int reserve(RowGroup group, Table table) {
    int first = load.addRows(table, group.countSound());
    for (int i = 0, row = first; i < group.size(); i++) {
      if (group.isSound(i)) {
        group.added[i] = row++;
      }
    }
    return first;
  }

  private KithException duplicateKey(Property key, int row, NavigableMap<Integer, Keys> batches) {
    Object value = Objects.requireNonNull(reader().get(key, row));
    int original = 0;
    while (!value.equals(reader().get(key, original))) {
      original++;
    }
    Map.Entry<Integer, Keys> earlier = batches.floorEntry(original);
    Map.Entry<Integer, Keys> later = batches.floorEntry(row);
    String cause =
        "%s, at %s"
            .formatted(
                NodeAdmission.duplicate(key.table().name(), key.name(), value),
                earlier.getValue().origin().line(original - earlier.getKey()));
    Keys at = later.getValue();
    return at.origin()
        .error(row - later.getKey(), at.column(), cause, NodeAdmission.DUPLICATE_REMEDY);
  }
}
