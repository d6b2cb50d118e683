package org.kithdb.internal.index;

import static org.kithdb.internal.store.Version.LATEST;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.LongConsumer;
import org.agrona.collections.IntArrayList;
import org.jspecify.annotations.Nullable;
import org.kithdb.internal.catalog.Faults;
import org.kithdb.internal.catalog.Ids;
import org.kithdb.internal.catalog.StoredTable;
import org.kithdb.internal.store.Version;
import org.kithdb.internal.tree.OrderedTree;
import org.kithdb.internal.tree.TreeBuilder;
import org.kithdb.internal.tree.TreeCursor;
import org.kithdb.schema.Scope;

/**
 * An ordered index of the nodes of a label or the edges of a type, whichever tables hold them. It
 * has an {@linkplain IndexEntry entry} for each one that has a value for the first property.
 */
public final class ValueIndex {
  private static final long NOW = Long.MAX_VALUE;

  /** A build sorts about this much on the Java heap at a time. */
  private static final long RUN_BYTES = Math.min(256 << 20, Runtime.getRuntime().maxMemory() / 16);

  private static final int ARRAY_OVERHEAD = 32;

  final Coverage coverage;
  final OrderedTree tree;
  private final boolean unique;

  ValueIndex(Coverage coverage, OrderedTree tree, boolean unique) {
    this.coverage = coverage;
    this.tree = tree;
    this.unique = unique;
  }

  public Scope scope() {
    return coverage.scope();
  }

  /** Whether no two have equal values for all its properties, once a statement has ended. */
  public boolean isUnique() {
    return unique;
  }

  public IndexCursor seek(IndexRange range, boolean descending, Version reader, long commit) {
    return new IndexCursor(this, range, descending, reader, commit);
  }

  /** The rows of one table whose first property equals a value, ascending. */
  public int[] rowsWith(Object value, StoredTable table, Version reader, long commit) {
    var rows = new IntArrayList();
    LongConsumer collect =
        id -> {
          if (Ids.table(id) == table.id) {
            rows.addInt(Ids.row(id));
          }
        };
    IndexRange range = IndexRange.equal(List.of(value));
    if (scope().properties().size() == 1 && range.from.length < IndexEntry.CUT) {
      // These entries are whole, and differ only in their places.
      tree.forEachTail(
          range.from, range.to, reader.version, tail -> collect.accept(IndexEntry.place(tail)));
      return rows.toIntArray();
    }
    Arrays.stream(seek(range, false, reader, commit).toArray()).forEach(collect);
    int[] found = rows.toIntArray();
    Arrays.sort(found);
    return found;
  }

  public long size(long version) {
    return tree.size(version);
  }

  /** Roughly how many entries a range has. */
  public long estimate(IndexRange range, long version) {
    double share = tree.shareBelow(range.to, version) - tree.shareBelow(range.from, version);
    return (long) Math.ceil(Math.max(share, 0) * tree.size(version));
  }

  byte @Nullable [] keyOf(StoredTable table, int row, long commit, long version) {
    List<@Nullable Object> values = coverage.values(table, row, commit, version);
    return values.getFirst() == null ? null : KeyEncoder.of(values).toByteArray();
  }

  /** The entry that a row should have, if any. */
  byte @Nullable [] entryOf(StoredTable table, int row, long commit, long version) {
    byte[] key =
        !table.equals(coverage.exempt()) && coverage.includes(table, row, commit, version)
            ? keyOf(table, row, commit, version)
            : null;
    return key == null ? null : IndexEntry.of(key, table.id, row);
  }

  /** Replaces its entries with those that the graph calls for. */
  void build(Runnable advance) {
    tree.clear();
    var run = new ArrayList<byte[]>();
    long[] bytes = {0};
    coverage.forEach(
        NOW,
        LATEST,
        (table, row) -> {
          byte[] key = keyOf(table, row, NOW, LATEST);
          if (key != null) {
            run.add(IndexEntry.of(key, table.id, row));
            bytes[0] += run.getLast().length + ARRAY_OVERHEAD;
          }
          if (bytes[0] > RUN_BYTES) {
            drain(run, advance);
            bytes[0] = 0;
          }
        });
    drain(run, advance);
  }

  private void drain(List<byte[]> run, Runnable advance) {
    run.sort(Arrays::compareUnsigned);
    if (tree.size(LATEST) == 0) {
      var builder = new TreeBuilder(tree);
      for (byte[] entry : run) {
        builder.add(entry);
        advance.run();
      }
      builder.finish();
    } else {
      for (byte[] entry : run) {
        tree.insert(entry);
        advance.run();
      }
    }
    run.clear();
  }

  void check(Object subject, long version, Faults faults) {
    tree.check(version, problem -> faults.add(subject, problem));
    var reader = new Version(version);
    long[] expected = {0};
    coverage.forEach(
        faults.commit,
        version,
        (table, row) -> {
          byte[] entry = entryOf(table, row, faults.commit, version);
          if (entry != null) {
            expected[0]++;
            var found = new TreeCursor(tree, reader, false, entry);
            if (!found.next() || found.compareTo(entry) != 0) {
              faults.add(subject, "it lacks row %d of %s".formatted(row, table));
            }
          }
        });
    faults.expectEqual(subject, "the number of entries", tree.size(version), expected[0]);
  }
}
