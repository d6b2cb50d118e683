package org.kithdb.internal.list;

import java.lang.invoke.VarHandle;
import java.util.function.Predicate;
import org.kithdb.internal.heap.Heap;
import org.kithdb.internal.heap.Memory;
import org.kithdb.internal.store.Blobs;
import org.kithdb.internal.store.Blocks;
import org.kithdb.internal.store.Cells;
import org.kithdb.internal.store.Store;
import org.kithdb.internal.store.StoreCopy;
import org.kithdb.internal.store.Structure;
import org.kithdb.internal.store.Version;

/**
 * A sorted list for each owner row. An entry is a fixed tuple of ints and longs, and may repeat.
 *
 * <p>A short list is one block. A longer one is a B+-tree of blocks, so a change costs one block
 * however large the hub. An append goes in place, past the size in older {@link BlockRef}s; any
 * other change copies the block. Either way one versioned word, the head or a branch's child, makes
 * it visible. Blocks are never merged, but every copy is cut to fit and an empty block is dropped.
 */
public final class SortedLists implements Structure {
  private static final long NOT_FOUND = -1;

  final Store store;
  final BlockLayout leaves;
  final BlockLayout branches;
  final Cells heads;
  final long base;
  final boolean longKeys;

  /** A bit for each {@link #field} of that width. */
  final long intFields;

  final long longFields;

  private final Heap heap;
  private final Blocks blocks;
  private final int[] widths;

  /** For the words inside branches. */
  private final long[] stamp = new long[1];

  /** The right half of the block that was just split, until its parent takes it. */
  private long split;

  private final long[] separator;
  private final Predicate<long[]> hasBlob;
  private boolean writerHasCursor;

  /** Opens the lists of this name, whose columns are each 4 or 8 bytes wide. */
  public SortedLists(Store store, String name, int... widths) {
    this(store, name, _ -> false, widths);
  }

  /**
   * Opens lists in which the last column of some entries refers to a blob. The columns before it
   * must decide their order.
   */
  public SortedLists(Store store, String name, Predicate<long[]> hasBlob, int... widths) {
    this.store = store;
    this.hasBlob = hasBlob;
    this.widths = widths.clone();
    heap = store.heap();
    blocks = store.blocks();
    heads = store.cells(name, Cells.Width.LONG);
    leaves = new BlockLayout(heap, widths, false);
    branches = new BlockLayout(heap, widths, true);
    separator = new long[widths.length + 1];
    base = heap.base();
    longKeys = widths[0] == Long.BYTES;
    intFields = fieldsOfWidth(Integer.BYTES);
    longFields = fieldsOfWidth(Long.BYTES);
    heads.belongTo(this);
  }

  public String name() {
    return heads.name();
  }

  /** Leaves it to another structure to copy these lists, and to retire their blocks. */
  public void belongTo(Structure owner) {
    heads.belongTo(owner);
  }

  /** As {@link Store#retire}, for these lists alone. */
  public void retire() {
    heads.retire();
  }

  @Override
  public void retireBlocks() {
    var blobs = new Blobs(store);
    long[] entry = new long[widths.length];
    int end = heads.limit();
    for (int owner = 0; (owner = heads.nextNonZero(owner, end, Version.LATEST)) < end; owner++) {
      retireTree(heads.getLong(owner, Version.LATEST), blobs, entry);
    }
  }

  private void retireTree(long ref, Blobs blobs, long[] entry) {
    for (int i = 0; i < BlockRef.size(ref); i++) {
      if (BlockRef.isBranch(ref)) {
        retireTree(heap.getLong(BlockLayout.childOffset(ref, i)), blobs, entry);
        continue;
      }
      for (int column = 0; column < entry.length; column++) {
        entry[column] = leaves.get(ref, column, i);
      }
      if (hasBlob.test(entry)) {
        blobs.retire(entry[entry.length - 1]);
      }
    }
    retire(BlockRef.isBranch(ref) ? branches : leaves, ref);
  }

  @Override
  public void copy(StoreCopy copy) {
    var target = new SortedLists(copy.target(), name(), widths);
    copy.fill(heads, new ListCopy(this, target, copy, hasBlob)::list);
  }

  private long fieldsOfWidth(int width) {
    long fields = 0;
    for (int column = 0; column < widths.length; column++) {
      fields |= widths[column] == width ? 1L << field(column) : 0;
    }
    return fields;
  }

  public int columns() {
    return widths.length;
  }

  public int width(int column) {
    return widths[column];
  }

  /** The number by which a {@link ListCursor} reads a column. */
  public int field(int column) {
    return leaves.start(column);
  }

  public int size(int owner, long version) {
    long head = heads.getLong(owner, version);
    return BlockRef.isBranch(head)
        ? (int) word(BlockRef.offset(head), version)
        : BlockRef.size(head);
  }

  /** A column of the first entry whose first column is {@code key}, or else {@code absent}. */
  public long find(int owner, long key, int column, long absent, long version) {
    long ref = heads.getLong(owner, version);
    long following = 0;
    while (true) {
      if (BlockRef.isBranch(ref)) {
        int i = childFor(ref, key);
        following = i + 1 < BlockRef.size(ref) ? BlockLayout.childOffset(ref, i + 1) : following;
        ref = word(BlockLayout.childOffset(ref, i), version);
        continue;
      }
      long leaf = base + BlockRef.offset(ref);
      int at = countBelow(leaf, BlockRef.size(ref), key);
      if (at < BlockRef.size(ref) || following == 0) {
        return at < BlockRef.size(ref) && keyAt(leaf, at) == key
            ? leaves.get(ref, column, at)
            : absent;
      }
      ref = word(following, version);
      following = 0;
    }
  }

  /** The first child of a branch that can hold {@code key} in its first column, or precede it. */
  int childFor(long branch, long key) {
    return countBelow(base + branches.offset(branch, 0, 1), BlockRef.size(branch) - 1, key);
  }

  /** How many of the {@code count} ascending keys at the address {@code keys} are less than one. */
  int countBelow(long keys, int count, long key) {
    // Reads at or near the end of a list are the most common, and there the search is one step.
    if (count == 0 || keyAt(keys, count - 1) < key) {
      return count;
    }
    int low = 0;
    for (int span = count; span > 1; span -= span >>> 1) {
      int middle = low + (span >>> 1);
      low = keyAt(keys, middle - 1) < key ? middle : low;
    }
    return low;
  }

  private long keyAt(long keys, int i) {
    return longKeys ? Memory.getLong(keys + 8L * i) : Memory.getInt(keys + 4L * i);
  }

  /** A total or a child in a branch. */
  long word(long offset, long version) {
    long word = heap.getLong(offset);
    VarHandle.loadLoadFence();
    return stamp[0] < version ? word : store.resolve(offset, word, version);
  }

  /**
   * A version in which the lists stay as they are now, for the rest of the writer's transaction.
   */
  long pin() {
    writerHasCursor = true;
    return store.now();
  }

  public void insert(int owner, long[] entry) {
    spareCursors();
    int total = size(owner, Version.LATEST);
    long head = heads.getLong(owner, Version.LATEST);
    split = 0;
    long root = insertBelow(head, entry, true);
    if (split != 0) {
      long left = root;
      root = allocate(branches, 2, 2);
      branches.put(root, 0, entryFor(left, separator));
      branches.put(root, 1, takeSplit());
    }
    setRoot(owner, root, total + 1);
  }

  /** Removes one entry equal to {@code entry}, which must be there. */
  public void remove(int owner, long[] entry) {
    spareCursors();
    int total = size(owner, Version.LATEST);
    long root = removeBelow(heads.getLong(owner, Version.LATEST), entry);
    if (root == NOT_FOUND) {
      throw new IllegalStateException("A list lacks an entry that it must have.");
    }
    while (BlockRef.isBranch(root) && BlockRef.size(root) == 1) {
      retire(branches, root);
      root = heap.getLong(BlockLayout.childOffset(root, 0));
    }
    setRoot(owner, root, total - 1);
  }

  private void spareCursors() {
    if (writerHasCursor) {
      writerHasCursor = false;
      store.share();
    }
  }

  void setRoot(int owner, long root, int total) {
    assert BlockRef.isBranch(root) || BlockRef.size(root) == total
        : "a leaf root is the whole list";
    if (BlockRef.isBranch(root)) {
      store.write(BlockRef.offset(root), total, stamp, 0);
    }
    heads.set(owner, root);
  }

  /** Returns the block's new ref, and leaves any right half in {@link #split}. */
  private long insertBelow(long ref, long[] entry, boolean isLast) {
    if (!BlockRef.isBranch(ref)) {
      return insertAt(leaves, ref, leaves.floor(ref, entry) + 1, entry, isLast);
    }
    int i = branches.floor(ref, entry);
    long child = BlockLayout.childOffset(ref, i);
    long changed = insertBelow(heap.getLong(child), entry, isLast && i == BlockRef.size(ref) - 1);
    store.write(child, changed, stamp, 0);
    return split == 0 ? ref : insertAt(branches, ref, i + 1, takeSplit(), isLast);
  }

  private long insertAt(BlockLayout layout, long ref, int at, long[] entry, boolean isLast) {
    assert layout.belongsAt(ref, at, entry) : "an entry out of order";
    int size = BlockRef.size(ref);
    if (size < BlockRef.capacity(ref) && (at == size || blocks.isUnshared(BlockRef.offset(ref)))) {
      layout.copy(ref, at, ref, at + 1, size - at);
      layout.put(ref, at, entry);
      return BlockRef.withSize(ref, size + 1);
    }
    if (size < layout.maxEntries) {
      long copy = copyWith(layout, ref, 0, size, at, entry);
      retire(layout, ref);
      return copy;
    }
    if (at == size && isLast) {
      // A list that grows at its end leaves full blocks behind it.
      split = copyWith(layout, ref, size, size, at, entry);
      return ref;
    }
    int half = size / 2;
    long left = at < half ? copyWith(layout, ref, 0, half, at, entry) : copy(layout, ref, 0, half);
    split =
        at < half ? copy(layout, ref, half, size) : copyWith(layout, ref, half, size, at, entry);
    retire(layout, ref);
    return left;
  }

  private long removeBelow(long ref, long[] entry) {
    if (!BlockRef.isBranch(ref)) {
      int at = leaves.floor(ref, entry);
      return at >= 0 && leaves.compare(ref, at, entry) == 0 ? removeAt(leaves, ref, at) : NOT_FOUND;
    }
    for (int i = branches.floor(ref, entry); ; i--) {
      long child = BlockLayout.childOffset(ref, i);
      long changed = removeBelow(heap.getLong(child), entry);
      if (changed == 0) {
        return removeAt(branches, ref, i);
      }
      if (changed != NOT_FOUND) {
        store.write(child, changed, stamp, 0);
        return ref;
      }
      // Copies of an entry can lie on both sides of a separator that equals it.
      if (i == 0 || branches.compare(ref, i, entry) != 0) {
        return NOT_FOUND;
      }
    }
  }

  private long removeAt(BlockLayout layout, long ref, int at) {
    int size = BlockRef.size(ref) - 1;
    if (size > BlockRef.capacity(ref) / 2 && blocks.isUnshared(BlockRef.offset(ref))) {
      layout.copy(ref, at + 1, ref, at, size - at);
      return BlockRef.withSize(ref, size);
    }
    long copy = 0;
    if (size > 0) {
      copy = allocate(layout, size, size);
      layout.copy(ref, 0, copy, 0, at);
      layout.copy(ref, at + 1, copy, at, size - at);
    }
    retire(layout, ref);
    return copy;
  }

  private long copy(BlockLayout layout, long ref, int from, int to) {
    long copy = allocate(layout, to - from, to - from);
    layout.copy(ref, from, copy, 0, to - from);
    return copy;
  }

  /** Copies entries {@code [from, to)} with {@code entry} put before the one at {@code at}. */
  private long copyWith(BlockLayout layout, long ref, int from, int to, int at, long[] entry) {
    int size = to - from + 1;
    int room = at == to ? Math.min(size + size / 4, layout.maxEntries) : size;
    long copy = allocate(layout, room, size);
    layout.copy(ref, from, copy, 0, at - from);
    layout.put(copy, at - from, entry);
    layout.copy(ref, at, copy, at - from + 1, to - at);
    return copy;
  }

  private long[] takeSplit() {
    long right = split;
    split = 0;
    return entryFor(right, separator);
  }

  /** Fills in the entry by which a branch refers to {@code child}. */
  long[] entryFor(long child, long[] entry) {
    BlockLayout layout = BlockRef.isBranch(child) ? branches : leaves;
    for (int column = 0; column < widths.length; column++) {
      entry[column] = layout.get(child, column, 0);
    }
    entry[widths.length] = child;
    return entry;
  }

  private long allocate(BlockLayout layout, int room, int size) {
    return layout.ref(blocks.allocateUnshared(layout.bytesFor(room)), room, size);
  }

  private void retire(BlockLayout layout, long ref) {
    if (ref != 0) {
      blocks.retire(BlockRef.offset(ref), layout.bytesFor(BlockRef.capacity(ref)), false);
    }
  }
}
