package org.kithdb.internal.list;

import java.util.Arrays;
import org.kithdb.error.LimitException;

/**
 * Entries of {@link SortedLists}, gathered in any order and then read back owner by owner, sorted.
 */
public final class EntryBuffer {
  private static final int CHUNK_SHIFT = 14;
  private static final int CHUNK_ENTRIES = 1 << CHUNK_SHIFT;

  /** Receives one owner's entries: numbers {@code entries[0..count)}, in order. */
  public interface Visitor {
    void visit(int owner, int[] entries, int count);
  }

  private final boolean[] isLong;

  /** Where each column starts among an entry's ints. The owner is at 0. */
  private final int[] starts;

  private final int stride;
  private int[][] chunks = new int[1][];
  private int size;
  private int owners;

  public EntryBuffer(SortedLists lists) {
    isLong = new boolean[lists.columns()];
    starts = new int[lists.columns()];
    int ints = 1;
    for (int column = 0; column < starts.length; column++) {
      isLong[column] = lists.width(column) == Long.BYTES;
      starts[column] = ints;
      ints += isLong[column] ? 2 : 1;
    }
    stride = ints;
  }

  public int size() {
    return size;
  }

  public void add(int owner, long[] entry) {
    if ((size & (CHUNK_ENTRIES - 1)) == 0) {
      addChunk();
    }
    int[] chunk = chunks[size >>> CHUNK_SHIFT];
    int at = startOf(size++);
    chunk[at] = owner;
    for (int column = 0; column < starts.length; column++) {
      chunk[at + starts[column]] = (int) entry[column];
      if (isLong[column]) {
        chunk[at + starts[column] + 1] = (int) (entry[column] >>> 32);
      }
    }
    owners = Math.max(owners, owner + 1);
  }

  /** Copies an entry's columns into {@code target}. */
  public long[] get(int entry, long[] target) {
    for (int column = 0; column < starts.length; column++) {
      target[column] = get(entry, column);
    }
    return target;
  }

  /** Visits each owner that has entries, ascending. */
  public void forEachOwner(Visitor visitor) {
    int[] next = new int[owners + 1];
    for (int entry = 0; entry < size; entry++) {
      next[ownerOf(entry) + 1]++;
    }
    int longest = 0;
    for (int owner = 0; owner < owners; owner++) {
      longest = Math.max(longest, next[owner + 1]);
      next[owner + 1] += next[owner];
    }
    int[] grouped = new int[size];
    for (int entry = 0; entry < size; entry++) {
      grouped[next[ownerOf(entry)]++] = entry;
    }
    var sorter = new KeySorter(longest, this::compare);
    for (int owner = 0, from = 0; owner < owners; from = next[owner++]) {
      int count = next[owner] - from;
      if (count > 0) {
        for (int i = 0; i < count; i++) {
          sorter.set(i, get(grouped[from + i], 0), grouped[from + i]);
        }
        visitor.visit(owner, sorter.sort(count), count);
      }
    }
  }

  private int compare(int left, int right) {
    int order = 0;
    for (int column = 1; order == 0 && column < starts.length; column++) {
      order = Long.compare(get(left, column), get(right, column));
    }
    return order;
  }

  private long get(int entry, int column) {
    int[] chunk = chunks[entry >>> CHUNK_SHIFT];
    int at = startOf(entry) + starts[column];
    return isLong[column] ? ((long) chunk[at + 1] << 32) | (chunk[at] & 0xFFFFFFFFL) : chunk[at];
  }

  private int ownerOf(int entry) {
    return chunks[entry >>> CHUNK_SHIFT][startOf(entry)];
  }

  private int startOf(int entry) {
    return (entry & (CHUNK_ENTRIES - 1)) * stride;
  }

  private void addChunk() {
    if (size > Integer.MAX_VALUE - 2 * CHUNK_ENTRIES) {
      throw new LimitException("At most 2 billion entries can be built into one set of lists.");
    }
    if (size >>> CHUNK_SHIFT == chunks.length) {
      chunks = Arrays.copyOf(chunks, chunks.length * 2);
    }
    chunks[size >>> CHUNK_SHIFT] = new int[CHUNK_ENTRIES * stride];
  }
}
