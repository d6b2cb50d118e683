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
