package org.kithdb.internal.catalog;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static org.kithdb.ReadTx.NONE;
import static org.kithdb.internal.store.Version.LATEST;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import org.kithdb.internal.store.KeyTable;
import org.kithdb.internal.store.Store;
import org.kithdb.internal.tree.OrderedTree;
import org.kithdb.internal.value.Hashes;
import org.kithdb.internal.value.ValueOrder;
import org.kithdb.internal.value.Values;
import org.kithdb.schema.Type;

/**
 * A node table's key, with the hash table that finds by it the nodes that bear the table's label.
 */
public final class PrimaryKey implements Watcher {
  public final StoredProperty property;
  public final KeyTable table;

  /** Indexes by this key the nodes in other tables that bear the label. */
  public final OrderedTree otherTables;

  /** The key that older snapshots may have. */
  final @Nullable PrimaryKey earlier;

  private final StoredNodes nodes;

  PrimaryKey(
      Store store, StoredNodes nodes, StoredProperty property, @Nullable PrimaryKey earlier) {
    this.nodes = nodes;
    this.property = property;
    this.earlier = earlier;
    table = new KeyTable(store, property.storageName("keys"), property.cells());
    otherTables = new OrderedTree(store, property.storageName("others"));
  }

  /** The row that has a key, or {@link ReadTx#NONE}. The key may be of any type. */
  public int find(Object key, long version) {
    return switch (key) {
      case Number number
          when property.type() == Type.LONG && ValueOrder.equal(key, number.longValue()) ->
          table.find(number.longValue(), version);
      case String text when property.type() == Type.STRING && Values.isWellFormed(text) ->
          table.find(text.getBytes(UTF_8), version);
      default -> NONE;
    };
  }

  /** The row that the table gives for the key that {@code row} holds. */
  public int findKeyOf(int row, long version) {
    return property.type() == Type.LONG
        ? table.find(property.cells().getLong(row, version), version)
        : table.find(bytes(row, version), version);
  }

  /** Brings into the cache, all at once, the slots that some rows' numeric keys belong in. */
  public void prefetch(int from, int to) {
    if (property.type() == Type.LONG) {
      long[] keys = new long[to - from];
      Arrays.setAll(keys, i -> property.cells().getLong(from + i, LATEST));
      table.findAll(keys, LATEST);
    }
  }

  /** Indexes a row whose key has been written. */
  public void add(int row) {
    table.add(hashOf(row), row);
  }

  public void remove(int row) {
    table.remove(hashOf(row), row);
  }

  @Override
  public void before(int row, Adjustments later) {
    if (nodes.bearsOwnLabel(row, LATEST)) {
      remove(row);
    }
  }

  @Override
  public void after(int row, Adjustments later) {
    if (nodes.bearsOwnLabel(row, LATEST)) {
      add(row);
    }
  }

  void check(long version, Faults faults) {
    int keys = 0;
    for (int row = 0, limit = nodes.rowLimit(version); row < limit; row++) {
      if (nodes.exists(row, version) && nodes.bearsOwnLabel(row, version)) {
        keys++;
        if (findKeyOf(row, version) != row) {
          faults.add(
              nodes, "the key " + property.get(row, version) + " does not lead to its row, " + row);
        }
      }
    }
    faults.expectEqual(nodes, "the number of keys", table.size(version), keys);
  }

  private int hashOf(int row) {
    return property.type() == Type.LONG
        ? Hashes.hash(property.cells().getLong(row, LATEST))
        : Hashes.hash(bytes(row, LATEST));
  }

  private byte[] bytes(int row, long version) {
    return ((BlobColumn) requireNonNull(property.storage.column())).bytes(row, version);
  }
}
