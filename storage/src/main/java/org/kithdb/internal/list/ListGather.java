package org.kithdb.internal.list;

import org.kithdb.internal.heap.Memory;
import org.kithdb.internal.store.Version;

/**
 * Reads the short lists of many owners at once. It loads all their heads, and then a word of each
 * block, so that the cache misses overlap instead of following one another. The first column of the
 * lists must be an int. A list of several blocks is left to a {@link ListCursor}.
 */
public final class ListGather {
  private final SortedLists lists;
  private final Version reader;
  private long[] heads = {};
  private int count;
  private int next;

  /** For each search: the address and the length of its range. And the searches that go on. */
  private long[] lows = {};

  private int[] spans = {};
  private int[] open = {};

  /** Never used, but the loads that make it must not be optimised away. */
  @SuppressWarnings("UnusedVariable")
  private int touched;

  public ListGather(SortedLists lists, Version reader) {
    assert !lists.longKeys;
    this.lists = lists;
    this.reader = reader;
  }

  /**
   * Finds the lists of some owners, each a row in the low half of a long. One whose high half is
   * not that of {@code tag} has none.
   */
  public void find(long[] owners, int count, long tag) {
    if (heads.length < count) {
      heads = new long[Math.max(count, 2 * heads.length)];
    }
    lists.heads.gather(owners, count, heads, reader.version);
    for (int i = 0; i < count; i++) {
      heads[i] = (owners[i] ^ tag) >>> Integer.SIZE == 0 ? heads[i] : 0;
    }
    this.count = count;
    next = 0;
  }

  /** Brings the start of each list into the cache. */
  public void prefetch() {
    int sum = 0;
    for (int i = 0; i < count; i++) {
      sum += Memory.getInt(lists.base + BlockRef.offset(heads[i]));
    }
    touched = sum;
  }

  /** As {@link #prefetch()}, for the start of another column too. */
  public void prefetch(int field) {
    int sum = 0;
    for (int i = 0; i < count; i++) {
      long block = lists.base + BlockRef.offset(heads[i]);
      long column = BlockRef.isBranch(heads[i]) ? 0 : (long) BlockRef.capacity(heads[i]) * field;
      sum += Memory.getInt(block) + Memory.getInt(block + column);
    }
    touched = sum;
  }

  /**
   * Tells whether each owner's list has an entry that begins with its own key, by 1 or 0. The
   * binary searches advance together, a step at a time, so that their cache misses overlap.
   */
  public void contains(long[] keys, int[] found) {
    if (lows.length < count) {
      lows = new long[heads.length];
      spans = new int[heads.length];
      open = new int[heads.length];
    }
    int searching = 0;
    for (int i = 0; i < count; i++) {
      long leaf = BlockRef.isBranch(heads[i]) ? leafFor(heads[i], (int) keys[i]) : heads[i];
      lows[i] = lists.base + BlockRef.offset(leaf);
      spans[i] = BlockRef.size(leaf);
      open[searching] = i;
      searching += spans[i] > 1 ? 1 : 0;
    }
    while (searching > 0) {
      searching = step(keys, searching);
    }
    for (int i = 0; i < count; i++) {
      found[i] = spans[i] & (Memory.getInt(lows[i]) == (int) keys[i] ? 1 : 0);
    }
  }

  /** Halves each open range, which holds the last entry that is not above its key. */
  private int step(long[] keys, int searching) {
    int left = 0;
    for (int n = 0; n < searching; n++) {
      int i = open[n];
      int half = spans[i] >>> 1;
      long isAbove = ((long) (int) keys[i] - Memory.getInt(lows[i] + 4L * half)) >> (Long.SIZE - 1);
      lows[i] += 4L * half & ~isAbove;
      spans[i] -= half;
      open[left] = i;
      left += (1 - spans[i]) >>> (Integer.SIZE - 1);
    }
    return left;
  }

  /** The leaf of a tree that holds a key if any does, or else any leaf. */
  private long leafFor(long root, int key) {
    long ref = root;
    long following = 0;
    while (BlockRef.isBranch(ref)) {
      int child = lists.childFor(ref, key);
      if (child + 1 < BlockRef.size(ref)) {
        following = lists.word(BlockLayout.childOffset(ref, child + 1), reader.version);
      }
      ref = lists.word(BlockLayout.childOffset(ref, child), reader.version);
    }
    boolean endsBefore = lists.leaves.get(ref, 0, BlockRef.size(ref) - 1) < key;
    return endsBefore && following != 0 ? leafFor(following, key) : ref;
  }

  /** The length of the list at a place among the owners. */
  public int size(int place) {
    long head = heads[place];
    return BlockRef.isBranch(head)
        ? (int) lists.word(BlockRef.offset(head), reader.version)
        : BlockRef.size(head);
  }

  /** The place of the first owner whose list has not been copied or skipped. */
  public int place() {
    return next;
  }

  /** Whether the list at that place has several blocks. */
  public boolean isAtTree() {
    return BlockRef.isBranch(heads[next]);
  }

  public void skip() {
    next++;
  }

  /** How many entries the next lists have, up to a tree or until there are {@code enough}. */
  public int measure(int enough) {
    int entries = 0;
    for (int i = next; i < count && entries < enough && !BlockRef.isBranch(heads[i]); i++) {
      entries += BlockRef.size(heads[i]);
    }
    return entries;
  }

  /**
   * Steps over as many entries as were {@linkplain #measure measured}, and any empty lists after
   * them. For each it writes its owner's place, and its first column under a tag.
   */
  public void copy(int entries, int[] places, long[] firsts, long tag, int at) {
    int place = next;
    for (int end = at + entries; at < end; place++) {
      long block = lists.base + BlockRef.offset(heads[place]);
      int size = BlockRef.size(heads[place]);
      for (int i = 0; i < size; i++) {
        places[at + i] = place;
        firsts[at + i] = tag | Memory.getInt(block + 4L * i);
      }
      at += size;
    }
    while (place < count && heads[place] == 0) {
      place++;
    }
    next = place;
  }

  /** Writes another int column of the entries that the next {@link #copy} will step over. */
  public void peek(int field, int entries, long[] into, long tag, int at) {
    for (int place = next, end = at + entries; at < end; place++) {
      long head = heads[place];
      long column = lists.base + BlockRef.offset(head) + (long) BlockRef.capacity(head) * field;
      int size = BlockRef.size(head);
      for (int i = 0; i < size; i++) {
        into[at + i] = tag | Memory.getInt(column + 4L * i);
      }
      at += size;
    }
  }
}
