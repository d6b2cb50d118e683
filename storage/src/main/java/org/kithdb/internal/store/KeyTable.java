package org.kithdb.internal.store;

import java.lang.invoke.VarHandle;
import org.kithdb.internal.heap.Heap;
import org.kithdb.internal.heap.Memory;
import org.kithdb.internal.value.Hashes;

/**
 * Finds the row that holds a key: a versioned hash table with linear probing, at most 3/4 full.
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
 */
public final class KeyTable implements Structure {
  public static final int NONE = -1;

  /** Holds the block's offset, shifted above the base-2 logarithm of its number of slots. */
  private static final int ROOT = 0;

  /** On another cache line, so that reading the root does not walk this one's history. */
  private static final int SIZE = 8;

  private static final int LEAST_BITS = 4;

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
    long root = header.getLong(ROOT, Version.LATEST);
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
    long root = reserve(size);
    assert size <= mask(root) : "a probe ends only at an empty slot";
    store.write(firstEmpty(root, hash), ((long) hash << 32) | (row + 1), stamp, 0);
    header.set(SIZE, size);
  }

  /** Removes a row that is in the table, moving later slots back so that no gap hides them. */
  public void remove(int hash, int row) {
    long root = header.getLong(ROOT, Version.LATEST);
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
    header.set(SIZE, size(Version.LATEST) - 1);
  }

  /** Makes room for {@code size} keys in all, and returns the root. */
  public long reserve(long size) {
    long root = header.getLong(ROOT, Version.LATEST);
    if (root != 0 && size <= slots(root) / 4 * 3) {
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
    header.set(ROOT, larger);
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
