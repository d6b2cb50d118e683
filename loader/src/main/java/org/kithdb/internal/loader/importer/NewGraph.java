package org.kithdb.internal.loader.importer;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.kithdb.BulkLoad;
import org.kithdb.BulkWriter;
import org.kithdb.ReadTx;
import org.kithdb.error.KithException;
import org.kithdb.internal.loader.bulk.Origin;
import org.kithdb.schema.NodeTable;
import org.kithdb.schema.Property;
import org.kithdb.schema.Relation;
import org.kithdb.schema.Schema;

/** A new database, filled by a bulk load. */
@SuppressWarnings("ThreadLocalUsage") // The threads that use them end with the import.
final class NewGraph implements Destination {
  private record Keys(Origin origin, int column) {}

  private final BulkLoad load;
  private final ThreadLocal<ReadTx> readers;
  private final ThreadLocal<BulkWriter> writers;

  /** Where each table's keys were read, by the first row of each batch. */
  private final Map<NodeTable, NavigableMap<Integer, Keys>> keys = new LinkedHashMap<>();

  NewGraph(BulkLoad load) {
    this.load = load;
    this.readers = ThreadLocal.withInitial(load::reader);
    this.writers = ThreadLocal.withInitial(load::writer);
  }

  @Override
  public Schema schema() {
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
  public boolean held(Property property, Object value) {
    return false;
  }

  @Override
  public void addNodes(RowGroup group, NodeTable table) {
    int first = reserve(group);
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
      reserve(group);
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
    if (group.table instanceof Relation relation) {
      for (int i = 0; i < group.sources.length; i++) {
        if (group.added[i] != ReadTx.NONE) {
          writer.setEnds(relation, group.added[i], group.sources[i], group.targets[i]);
        }
      }
    }
    if (group.key != null) {
      group.key.store(writer, group.added);
    }
    group.values.forEach(vector -> vector.store(writer, group.added));
    Destination.forEachLabel(group, writer::setLabel);
  }

  @Override
  public void commit() {
    load.commit();
  }

  private int reserve(RowGroup group) {
    int first = load.addRows(group.table, group.countSound());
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
                NodeAdmission.duplicate(key, value),
                earlier.getValue().origin().line(original - earlier.getKey()));
    Keys at = later.getValue();
    return at.origin()
        .error(row - later.getKey(), at.column(), cause, NodeAdmission.DUPLICATE_REMEDY);
  }
}
