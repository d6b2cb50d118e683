package org.kithdb.internal.list;

import org.agrona.collections.LongArrayList;
import org.jspecify.annotations.Nullable;
import org.kithdb.internal.heap.IntArray;
import org.kithdb.internal.heap.Slab;

/** Fills empty {@link SortedLists} all at once, bottom up, with no block written twice. */
public final class ListBuilder {
  private final SortedLists lists;
  private final EntryBuffer entries;
  private final @Nullable Slab slab;
  private final long[] entry;

  /** The blocks of the level being built. */
  private final LongArrayList level = new LongArrayList();

  private ListBuilder(SortedLists lists, EntryBuffer entries) {
    this.lists = lists;
    this.entries = entries;
    slab = lists.store.isLoading() ? new Slab(lists.store.blocks().allocator(false)) : null;
    entry = new long[lists.columns() + 1];
  }

  public static void build(SortedLists lists, EntryBuffer entries) {
    entries.drain(new ListBuilder(lists, entries)::buildList);
  }

  private void buildList(int owner, IntArray sorted, int count) {
    level.clear();
    for (int from = 0; from < count; from += lists.leaves.maxEntries) {
      long leaf = allocate(lists.leaves, count - from);
      for (int i = 0; i < BlockRef.size(leaf); i++) {
        lists.leaves.put(leaf, i, entries.get(sorted.get(from + i), entry));
      }
      assert lists.leaves.isSorted(leaf);
      level.addLong(leaf);
    }
    for (int blocks = level.size(); blocks > 1; ) {
      blocks = buildBranches(blocks);
    }
    lists.setRoot(owner, level.getLong(0), count);
  }

  /** Replaces the first {@code children} blocks of the level by their parents, and counts those. */
  private int buildBranches(int children) {
    int parents = 0;
    for (int from = 0; from < children; from += lists.branches.maxEntries) {
      long branch = allocate(lists.branches, children - from);
      for (int i = 0; i < BlockRef.size(branch); i++) {
        lists.branches.put(branch, i, lists.entryFor(level.getLong(from + i), entry));
      }
      assert lists.branches.isSorted(branch);
      level.setLong(parents++, branch);
    }
    return parents;
  }

  private long allocate(BlockLayout layout, int remaining) {
    int size = Math.min(remaining, layout.maxEntries);
    long bytes = layout.bytesFor(size);
    long offset = slab != null ? slab.allocate(bytes) : lists.store.blocks().allocate(bytes, false);
    return layout.ref(offset, size, size);
  }
}
