package org.kithdb.internal.list;

import java.util.function.Predicate;
import org.agrona.collections.LongArrayList;
import org.kithdb.internal.store.Blobs;
import org.kithdb.internal.store.StoreCopy;
import org.kithdb.internal.store.Version;

/** Copies {@link SortedLists} into full blocks of another store, one entry at a time. */
final class ListCopy {
  private final SortedLists source;
  private final SortedLists target;
  private final StoreCopy copy;
  private final Predicate<long[]> hasBlob;
  private final Blobs blobs;
  private final ListCursor cursor;
  private final long[] entry;

  ListCopy(SortedLists source, SortedLists target, StoreCopy copy, Predicate<long[]> hasBlob) {
    this.source = source;
    this.target = target;
    this.copy = copy;
    this.hasBlob = hasBlob;
    blobs = new Blobs(source.store);
    cursor = new ListCursor(source, 0, new Version(copy.version()), false);
    entry = new long[source.columns() + 1];
  }

  /** Copies a list that is not empty, and returns its head. */
  long list(int owner) {
    int size = source.size(owner, copy.version());
    cursor.seek(owner);
    if (size <= target.leaves.maxEntries) {
      return leaf(size);
    }
    var level = new LongArrayList();
    for (int from = 0; from < size; from += target.leaves.maxEntries) {
      level.addLong(leaf(size - from));
    }
    while (level.size() > 1) {
      level = parents(level);
    }
    target.setRoot(owner, level.getLong(0), size);
    return level.getLong(0);
  }

  private long leaf(int remaining) {
    long leaf = allocate(target.leaves, remaining);
    int last = source.columns() - 1;
    for (int i = 0; i < BlockRef.size(leaf) && cursor.next(); i++) {
      for (int column = 0; column <= last; column++) {
        int field = source.field(column);
        entry[column] =
            source.width(column) == Long.BYTES ? cursor.longField(field) : cursor.intField(field);
      }
      if (hasBlob.test(entry)) {
        entry[last] = copy.blob(blobs, entry[last]);
      }
      target.leaves.put(leaf, i, entry);
      copy.advance();
    }
    assert target.leaves.isSorted(leaf);
    return leaf;
  }

  private LongArrayList parents(LongArrayList children) {
    var parents = new LongArrayList();
    for (int from = 0; from < children.size(); from += target.branches.maxEntries) {
      long branch = allocate(target.branches, children.size() - from);
      for (int i = 0; i < BlockRef.size(branch); i++) {
        target.branches.put(branch, i, target.entryFor(children.getLong(from + i), entry));
      }
      parents.addLong(branch);
    }
    return parents;
  }

  private long allocate(BlockLayout layout, int remaining) {
    int size = Math.min(remaining, layout.maxEntries);
    return layout.ref(target.store.blocks().allocate(layout.bytesFor(size), false), size, size);
  }
}
