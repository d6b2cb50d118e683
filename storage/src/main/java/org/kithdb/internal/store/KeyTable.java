package org.kithdb.internal.store;

import java.lang.invoke.VarHandle;
import org.kithdb.internal.heap.Heap;
import org.kithdb.internal.heap.Memory;
import org.kithdb.internal.value.Hashes;

/**
 * Finds the row that holds a key: a versioned hash table with linear probing, about 3/4 full at
 * most.
 *
 * <pre>
 * 63               32 31                0
 * +------------------+------------------+
 * | hash             | row + 1          |     a slot; zero if empty
 * +------------------+------------------+
 * </pre>
 *
 * The keys themselves stay in their column, as longs or as {@link Blobs}. The hash's top bits
 * choose the slot, so the table grows without reading them.
 *
 * <p>A large table grows in steps. Each addition clears or fills a little of a block of twice the
 * size, and changes to the part that has been copied go to both. Readers use the old block until
 * the new one is whole, by when the old is 4/5 full.
 */
public final class KeyTable implements Structure {
  public static final int NONE = -1;

  /** Holds the block's offset, shifted above the base-2 logarithm of its number of slots. */
  private static final int ROOT = 0;

  /** On another cache line, so that reading the root does not walk this one's history. */
  private static final int SIZE = 8;

  /** The block that is being filled, in the root's form, or zero. */
  private static final int NEXT_ROOT = 9;

  /** The steps taken: first those that clear the next block, and then those that fill it. */
  private static final int STEPS = 10;

  private static final int LEAST_BITS = 4;
  private static final int MOST_BITS_GROWN_AT_ONCE = 10;
  private static final int CLEARED_PER_STEP = 128;
  private static final int COPIED_PER_STEP = 32;

  private final Store store;
  private final Heap heap;
  private final Blobs blobs;
  private final Cells header;
  private final Cells keys;
  private final long[] stamp = new long[1];

  public KeyTable(Store store, String name, Cells keys) {
    this.store = store;
    this.keys = keys;
    heap = store.heap();
    blobs = new Blobs(store);
    header = store.cells(name, Cells.Width.LONG);
    header.belongTo(this);
  }

  /** Leaves it to another structure to copy this table, and to retire its block. */
  public void belongTo(Structure owner) {
    header.belongTo(owner);
  }

  /** As {@link Store#retire}, for this table without its keys. */
  public void retire() {
    header.retire();
  }

  @Override
  public void retireBlocks() {
    retireBlock(header.getLong(ROOT, Version.LATEST));
    retireBlock(header.getLong(NEXT_ROOT, Version.LATEST));
  }

  private void retireBlock(long root) {
    if (root != 0) {
      store.blocks().retire(offset(root, 0), slots(root) * Long.BYTES, false);
    }
  }

  /** Slots lie nearly in the order of their hashes, so this writes from one end to the other. */
  @Override
  public void copy(StoreCopy copy) {
    int size = size(copy.version());
    if (size == 0) {
      return;
    }
    var target = new KeyTable(copy.target(), header.name(), copy.target(keys));
    long targetRoot = target.allocate(size);
    for (long i = 0; i < slots(targetRoot); i++) {
      target.heap.putLong(offset(targetRoot, i), 0);
      copy.advance();
    }
    long root = header.getLong(ROOT, copy.version());
    for (long i = 0; i < slots(root); i++) {
      long slot = slot(root, i, copy.version());
      if (slot != 0) {
        target.heap.putLong(target.firstEmpty(targetRoot, hashIn(slot)), slot);
        copy.advance();
      }
    }
    target.header.set(SIZE, size);
    target.header.set(ROOT, targetRoot);
  }

  public int find(long key, long version) {
    long root = header.getLong(ROOT, version);
    if (root == 0) {
      return NONE;
    }
    int hash = Hashes.hash(key);
    for (long i = home(root, hash), slot; (slot = slot(root, i, version)) != 0; i++) {
      if (hashIn(slot) == hash && keys.getLong(rowIn(slot), version) == key) {
        return rowIn(slot);
      }
    }
    return NONE;
  }

  /**
   * As {@link #find(long, long)} for each key. It reads all home slots before any row's key, so no
   * read waits for the one before it.
   */
  public int[] findAll(long[] wanted, long version) {
    int[] rows = new int[wanted.length];
    long root = header.getLong(ROOT, version);
    for (int i = 0; i < rows.length; i++) {
      rows[i] = root == 0 ? NONE : rowIn(slot(root, home(root, Hashes.hash(wanted[i])), version));
    }
    long[] found = new long[rows.length];
    for (int i = 0; i < rows.length; i++) {
      found[i] = keys.getLong(rows[i], version);
    }
    for (int i = 0; i < rows.length; i++) {
      if (rows[i] != NONE && found[i] != wanted[i]) {
        rows[i] = find(wanted[i], version);
      }
    }
    return rows;
  }

  public int find(byte[] key, long version) {
    long root = header.getLong(ROOT, version);
    if (root == 0) {
      return NONE;
    }
    int hash = Hashes.hash(key);
    for (long i = home(root, hash), slot; (slot = slot(root, i, version)) != 0; i++) {
      if (hashIn(slot) == hash && blobs.holds(keys.getLong(rowIn(slot), version), key)) {
        return rowIn(slot);
      }
    }
    return NONE;
  }

  public int size(long version) {
    return (int) header.getLong(SIZE, version);
  }

  /** Adds a row whose key is not in the table. */
  public void add(int hash, int row) {
    long size = size(Version.LATEST) + 1L;
    long root = header.getLong(ROOT, Version.LATEST);
    if (!hasRoom(root, size)) {
      root =
          bits(root) <= MOST_BITS_GROWN_AT_ONCE || store.isLoading() ? reserve(size) : grow(root);
    }
    assert size <= mask(root) : "a probe ends only at an empty slot";
    long slot = ((long) hash << 32) | (row + 1);
    put(root, slot);
    if (isCopied(root, hash)) {
      put(header.getLong(NEXT_ROOT, Version.LATEST), slot);
    }
    header.set(SIZE, size);
  }

  /** Removes a row that is in the table. */
  public void remove(int hash, int row) {
    long root = header.getLong(ROOT, Version.LATEST);
    remove(root, hash, row);
    if (isCopied(root, hash)) {
      remove(header.getLong(NEXT_ROOT, Version.LATEST), hash, row);
    }
    header.set(SIZE, size(Version.LATEST) - 1);
  }

  /** Moves later slots back, so that no gap hides them. */
  private void remove(long root, int hash, int row) {
    long gap = home(root, hash);
    while (rowIn(slot(root, gap, Version.LATEST)) != row) {
      gap++;
    }
    for (long i = gap + 1, slot; (slot = slot(root, i, Version.LATEST)) != 0; i++) {
      if (((i - home(root, hashIn(slot))) & mask(root)) >= i - gap) {
        store.write(offset(root, gap), slot, stamp, 0);
        gap = i;
      }
    }
    store.write(offset(root, gap), 0, stamp, 0);
  }

  private void put(long root, long slot) {
    store.write(firstEmpty(root, hashIn(slot)), slot, stamp, 0);
  }

  /** Takes one step towards a block of twice the size, and returns the root after it. */
  private long grow(long root) {
    long next = header.getLong(NEXT_ROOT, Version.LATEST);
    if (next == 0) {
      next = allocate(slots(root));
      header.set(NEXT_ROOT, next);
    }
    long step = header.getLong(STEPS, Version.LATEST);
    header.set(STEPS, step + 1);
    long from = slotsCopiedBy(step, root);
    if (from < 0) {
      // It needs no history: nobody reads it, and a step that is rolled back is taken again.
      heap.zero(offset(next, step * CLEARED_PER_STEP), CLEARED_PER_STEP * Long.BYTES);
      return root;
    }
    long to = from + COPIED_PER_STEP;
    for (long i = from, slot; (slot = heap.getLong(offset(root, i))) != 0 || i < to; i++) {
      long home = home(root, hashIn(slot));
      if (slot != 0 && home >= from && home < to) {
        put(next, slot);
      }
    }
    if (to < slots(root)) {
      return root;
    }
    retireBlock(root);
    moveTo(next);
    return next;
  }

  /** How many of the old block's home slots are copied after these steps: negative at first. */
  private static long slotsCopiedBy(long steps, long root) {
    return (steps - 2 * slots(root) / CLEARED_PER_STEP) * COPIED_PER_STEP;
  }

  private boolean isCopied(long root, int hash) {
    return home(root, hash) < slotsCopiedBy(header.getLong(STEPS, Version.LATEST), root);
  }

  private void moveTo(long root) {
    header.set(ROOT, root);
    header.set(NEXT_ROOT, 0);
    header.set(STEPS, 0);
  }

  private static boolean hasRoom(long root, long size) {
    return root != 0 && size <= slots(root) / 4 * 3;
  }

  /** Makes room at once for {@code size} keys in all, and returns the root. */
  public long reserve(long size) {
    long root = header.getLong(ROOT, Version.LATEST);
    if (hasRoom(root, size)) {
      return root;
    }
    long larger = allocate(size);
    heap.zero(offset(larger, 0), slots(larger) * Long.BYTES);
    if (root != 0) {
      for (long i = 0; i < slots(root); i++) {
        long slot = heap.getLong(offset(root, i));
        if (slot != 0) {
          heap.putLong(firstEmpty(larger, hashIn(slot)), slot);
        }
      }
    }
    retireBlocks();
    moveTo(larger);
    return larger;
  }

  /** Returns the root of a block, not yet cleared, that has room for {@code size} keys. */
  private long allocate(long size) {
    int bits = Math.max(LEAST_BITS, 64 - Long.numberOfLeadingZeros(size * 4 / 3));
    return (store.blocks().allocate((long) Long.BYTES << bits, false) << 8) | bits;
  }

  private long firstEmpty(long root, int hash) {
    long i = home(root, hash);
    while (heap.getLong(offset(root, i)) != 0) {
      i++;
    }
    return offset(root, i);
  }

  private long slot(long root, long i, long version) {
    long offset = offset(root, i);
    long slot = Memory.getLong(heap.base() + offset);
    VarHandle.loadLoadFence();
    return stamp[0] < version ? slot : store.resolve(offset, slot, version);
  }

  private static long offset(long root, long i) {
    return (root >>> 8) + (i & mask(root)) * Long.BYTES;
  }

  private static long home(long root, int hash) {
    return Integer.toUnsignedLong(hash) >>> (32 - bits(root));
  }

  private static int bits(long root) {
    return (int) root & 0xFF;
  }

  private static long slots(long root) {
    return 1L << bits(root);
  }

  private static long mask(long root) {
    return slots(root) - 1;
  }

  private static int hashIn(long slot) {
    return (int) (slot >>> 32);
  }

  private static int rowIn(long slot) {
    return (int) slot - 1;
  }
}
