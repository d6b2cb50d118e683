package org.kithdb.internal.cypher.vector;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.kithdb.internal.catalog.Ids;
import org.kithdb.internal.catalog.Packing;
import org.kithdb.internal.catalog.StoredProperty;
import org.kithdb.internal.catalog.StoredTable;
import org.kithdb.internal.cypher.graph.Graph;
import org.kithdb.internal.cypher.runtime.Frame;

/** A property of a column of nodes or edges, which is packed alike in each table that has it. */
final class PropertyInput implements Input {
  /** A batch of several tables is read once for each. */
  private static final int MOST_TABLES = 4;

  private final int column;
  private final Object names;
  private final BitSet tables;
  private final List<StoredProperty> properties;
  private final VectorType type;

  private PropertyInput(
      int column, Object names, BitSet tables, List<StoredProperty> properties, VectorType type) {
    this.column = column;
    this.names = names;
    this.tables = tables;
    this.properties = properties;
    this.type = type;
  }

  /** Null unless it is packed so, and {@linkplain #isCurrent can be read}. */
  static @Nullable PropertyInput of(
      int column, String key, Collection<? extends StoredTable> tables, Graph graph) {
    var tableIds = new BitSet();
    List<StoredProperty> properties = new ArrayList<>();
    VectorType type = null;
    for (StoredTable table : tables) {
      tableIds.set(table.id);
      StoredProperty property = table.findProperty(key, graph.commit);
      if (property != null) {
        VectorType own =
            graph.tx.isPacked(property) ? VectorType.of(property.storage.packing()) : null;
        if (own == null || (type != null && own != type) || properties.size() == MOST_TABLES) {
          return null;
        }
        type = own;
        properties.add(property);
      }
    }
    return type == null || graph.hasDeleted()
        ? null
        : new PropertyInput(column, graph.names(), tableIds, properties, type);
  }

  static boolean areOfOneTable(long[] ids, int count) {
    long differences = 0;
    for (int row = 1; row < count; row++) {
      differences |= ids[row] ^ ids[0];
    }
    return Ids.table(differences) == 0;
  }

  @Override
  public VectorType type() {
    return type;
  }

  Packing packing() {
    return requireNonNull(properties.getFirst().storage.packing());
  }

  /** Its codes if it has a dictionary, and otherwise itself. */
  Input forEquality() {
    StoredProperty first = properties.getFirst();
    return properties.size() == 1 && first.storage.hasDictionary()
        ? new DictionaryInput(this, first)
        : this;
  }

  @Override
  public Reader open(Frame frame) {
    Graph graph = frame.graph;
    StoredProperty first = properties.getFirst();
    return (batch, into) -> {
      into.reset(type, batch.size);
      if (isCurrent(graph) && isAllOf(first, batch)) {
        first.storage.gather(batch.column(column), batch.size, into.values, graph.reader.version);
        findNulls(first, batch.column(column), batch.size, into, graph);
        return true;
      }
      long[] ids = ids(batch, graph);
      if (ids != null) {
        readMixed(ids, batch.size, into, graph);
      }
      return ids != null;
    };
  }

  private boolean isAllOf(StoredProperty property, Batch batch) {
    long[] ids = batch.column(column);
    return Ids.table(ids[0]) == property.table().id && areOfOneTable(ids, batch.size);
  }

  /** A batch's nodes or edges, or null if some are in a table that it knows nothing of. */
  long @Nullable [] ids(Batch batch, Graph graph) {
    if (!isCurrent(graph)) {
      return null;
    }
    long[] ids = batch.column(column);
    for (int row = isAllOf(properties.getFirst(), batch) ? batch.size : 0;
        row < batch.size;
        row++) {
      if (ids[row] != Ids.NULL && !tables.get(Ids.table(ids[row]))) {
        return null;
      }
    }
    return ids;
  }

  /** Reading what the statement has deleted is an error, which the closures raise. */
  @SuppressWarnings("ReferenceEquality")
  private boolean isCurrent(Graph graph) {
    boolean isCurrent = names == graph.names() && !graph.hasDeleted();
    for (int i = 0; i < properties.size(); i++) {
      isCurrent &= graph.tx.isPacked(properties.get(i));
    }
    return isCurrent;
  }

  /** Only a zero can be a null. */
  private static void findNulls(
      StoredProperty property, long[] ids, int count, Vector into, Graph graph) {
    long[] values = into.values;
    long noZero = -1;
    for (int row = 0; row < count; row++) {
      noZero &= values[row] | -values[row];
    }
    if (noZero >= 0) {
      property.storage.gatherNulls(ids, values, count, into.nulls, graph.reader.version);
      into.mayHaveNulls = true;
    }
  }

  private boolean isNull(StoredProperty property, long id, Graph graph) {
    return type == VectorType.TEXT || property.isNull(Ids.row(id), graph.reader.version);
  }

  private void readMixed(long[] ids, int count, Vector into, Graph graph) {
    for (int row = 0; row < count; row++) {
      into.setNull(row);
    }
    long[] cells = new long[count];
    for (StoredProperty property : properties) {
      property.storage.gather(ids, count, cells, graph.reader.version);
      for (int row = 0; row < count; row++) {
        if (ids[row] != Ids.NULL && Ids.table(ids[row]) == property.table().id) {
          into.values[row] = cells[row];
          into.nulls[row] = cells[row] == 0 && isNull(property, ids[row], graph);
        }
      }
    }
  }
}
