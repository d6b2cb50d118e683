package org.kithdb.internal.list;

import java.util.Arrays;
import org.agrona.collections.IntArrayList;
import org.kithdb.error.LimitException;
import org.kithdb.internal.heap.IntArray;
import org.kithdb.internal.heap.Memory;
import org.kithdb.internal.heap.WorkingMemory;

/**
 * Entries of {@link SortedLists}, gathered in any order and then read back owner by owner, sorted.
 *
 * <p>Neighbouring owners form a <em>group</em>, whose entries fill chunks of its own. Reading back
 * then jumps about within one group at a time, which fits in the cache.
 */
public final class EntryBuffer {
  private static final int CHUNK_SHIFT = 9;
  private static final int CHUNK_ENTRIES = 1 << CHUNK_SHIFT;
  private static final int GROUP_SHIFT = 11;
  private static final int GROUP_OWNERS = 1 << GROUP_SHIFT;

  /** Receives one owner's entries: numbers {@code entries[0..count)}, in order. */
  public interface Visitor {
    void visit(int owner, IntArray entries, int count);
  }

  private final boolean[] isLong;

  /** Where each column starts among an entry's bytes. The owner is at 0. */
  private final int[] starts;

  private final int stride;
  private final WorkingMemory memory;

  /** Their addresses. */
  private long[] chunks = new long[1];

  /** For each chunk, the end of its group's chunk before it, or 0. */
  private int[] earlierEnds = new int[1];

  /** For each group, one more than the number of its last entry, or 0. */
  private int[] ends = {};

  private int chunkCount;
  private int size;

  public EntryBuffer(SortedLists lists) {
    memory = lists.store.heap().workingMemory();
    isLong = new boolean[lists.columns()];
    starts = new int[lists.columns()];
    int bytes = Integer.BYTES;
    for (int column = 0; column < starts.length; column++) {
      isLong[column] = lists.width(column) == Long.BYTES;
      starts[column] = bytes;
      bytes += lists.width(column);
    }
    stride = bytes;
  }

  public int size() {
    return size;
  }

  public void add(int owner, long[] entry) {
    long at = addressOf(reserve(owner >>> GROUP_SHIFT));
    memory.putInt(at, owner);
    for (int column = 0; column < starts.length; column++) {
      if (isLong[column]) {
        Memory.putLong(at + starts[column], entry[column]);
      } else {
        memory.putInt(at + starts[column], (int) entry[column]);
      }
    }
  }

  private int reserve(int group) {
    if (group >= ends.length) {
      ends = Arrays.copyOf(ends, Math.max(group + 1, 2 * ends.length));
    }
    if (ends[group] % CHUNK_ENTRIES == 0) {
      ends[group] = addChunk(ends[group]) << CHUNK_SHIFT;
    }
    size++;
    return ends[group]++;
  }

  /** Copies an entry's columns into {@code target}. */
  public long[] get(int entry, long[] target) {
    for (int column = 0; column < starts.length; column++) {
      target[column] = get(entry, column);
    }
    return target;
  }

  /** Visits each owner that has entries, ascending, and then frees them. Only the size remains. */
  public void drain(Visitor visitor) {
    try (memory) {
      forEachOwner(visitor);
    } finally {
      chunks = new long[0];
    }
  }

  private void forEachOwner(Visitor visitor) {
    int[] next = new int[GROUP_OWNERS + 1];
    var sorter = new KeySorter(memory, this::compare);
    var byOwner = new IntArray(memory, 0);
    for (int group = 0; group < ends.length; group++) {
      if (ends[group] == 0) {
        continue;
      }
      byOwner = arrange(ends[group], next, byOwner);
      for (int owner = 0, from = 0; owner < GROUP_OWNERS; from = next[owner++]) {
        int count = next[owner] - from;
        if (count > 0) {
          sorter.makeRoom(count);
          for (int i = 0; i < count; i++) {
            sorter.set(i, get(byOwner.get(from + i), 0), byOwner.get(from + i));
          }
          visitor.visit(group << GROUP_SHIFT | owner, sorter.sort(count), count);
        }
      }
    }
  }

  /**
   * A group's entries by owner, each owner's in order of arrival, in {@code reused} if they fit.
   * Leaves in {@code next} where each owner's entries end.
   */
  private IntArray arrange(int lastEnd, int[] next, IntArray reused) {
    var chunkEnds = new IntArrayList();
    Arrays.fill(next, 0);
    for (int end = lastEnd; end > 0; end = earlierEnds[(end - 1) >>> CHUNK_SHIFT]) {
      chunkEnds.pushInt(end);
      for (int entry = (end - 1) & -CHUNK_ENTRIES; entry < end; entry++) {
        next[ownerInGroup(entry) + 1]++;
      }
    }
    for (int owner = 0; owner < GROUP_OWNERS; owner++) {
      next[owner + 1] += next[owner];
    }
    int count = next[GROUP_OWNERS];
    IntArray byOwner =
        count <= reused.length()
            ? reused
            : new IntArray(memory, Math.max(count, 2 * reused.length()));
    while (!chunkEnds.isEmpty()) {
      for (int end = chunkEnds.popInt(), entry = (end - 1) & -CHUNK_ENTRIES; entry < end; entry++) {
        byOwner.set(next[ownerInGroup(entry)]++, entry);
      }
    }
    return byOwner;
  }

  private int compare(int left, int right) {
    int order = 0;
    for (int column = 1; order == 0 && column < starts.length; column++) {
      order = Long.compare(get(left, column), get(right, column));
    }
    return order;
  }

  private long get(int entry, int column) {
    long at = addressOf(entry) + starts[column];
    return isLong[column] ? Memory.getLong(at) : Memory.getInt(at);
  }

  private int ownerInGroup(int entry) {
    return Memory.getInt(addressOf(entry)) & (GROUP_OWNERS - 1);
  }

  private long addressOf(int entry) {
    return chunks[entry >>> CHUNK_SHIFT] + (long) (entry & (CHUNK_ENTRIES - 1)) * stride;
  }

  private int addChunk(int earlierEnd) {
    if (chunkCount == Integer.MAX_VALUE / CHUNK_ENTRIES - 1) {
      throw new LimitException("At most 2 billion entries can be built into one set of lists.");
    }
    if (chunkCount == chunks.length) {
      chunks = Arrays.copyOf(chunks, 2 * chunkCount);
      earlierEnds = Arrays.copyOf(earlierEnds, 2 * chunkCount);
    }
    chunks[chunkCount] = memory.allocate((long) CHUNK_ENTRIES * stride);
    earlierEnds[chunkCount] = earlierEnd;
    return chunkCount++;
  }
}
