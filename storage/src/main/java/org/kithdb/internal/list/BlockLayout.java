package org.kithdb.internal.list;

import java.util.Arrays;
import org.kithdb.internal.heap.Allocator;
import org.kithdb.internal.heap.Heap;

/**
 * How entries lie in a block of at most 4 KiB: column by column, so that a scan of one column reads
 * nothing else.
 *
 * <pre>
 * leaf    | column 0 x capacity | column 1 x capacity | ...
 * branch  | total | children x capacity | column 0 x capacity | column 1 x capacity | ...
 * </pre>
 *
 * A branch's entry is a child's {@link BlockRef} and a separator: no entry of that child is less,
 * and no entry of an earlier child is greater. The first separator is not used. {@code total} is
 * the length of the whole list, and is kept only in the root. In an entry's array, the child comes
 * last.
 */
final class BlockLayout {
  private static final int MAX_BLOCK_BYTES = 4096;

  private final Heap heap;
  private final boolean branch;
  private final int header;
  private final int[] widths;

  /** For each column, the bytes of the columns that lie before it, per entry. */
  private final int[] starts;

  private final int sortedColumns;
  private final int entryBytes;
  final int maxEntries;

  BlockLayout(Heap heap, int[] columnWidths, boolean branch) {
    this.heap = heap;
    this.branch = branch;
    header = branch ? Long.BYTES : 0;
    sortedColumns = columnWidths.length;
    widths = Arrays.copyOf(columnWidths, sortedColumns + (branch ? 1 : 0));
    starts = new int[widths.length];
    int bytes = 0;
    if (branch) {
      // Children lie first, because a versioned word must be aligned.
      widths[sortedColumns] = Long.BYTES;
      bytes = Long.BYTES;
    }
    for (int column = 0; column < sortedColumns; column++) {
      starts[column] = bytes;
      bytes += widths[column];
    }
    entryBytes = bytes;
    maxEntries = Math.min(BlockRef.MAX_ENTRIES, (MAX_BLOCK_BYTES - header) / entryBytes);
  }

  int start(int column) {
    return starts[column];
  }

  /** The size of a block for {@code entries}, which {@link #ref} then fills as far as it goes. */
  long bytesFor(int entries) {
    return header + (long) entries * entryBytes;
  }

  /** Refers to a block that was allocated with {@code bytesFor(room)}. */
  long ref(long offset, int room, int size) {
    int capacity = (int) (Allocator.roundUp(bytesFor(room)) - header) / entryBytes;
    return BlockRef.of(offset, branch, Math.min(capacity, maxEntries), size);
  }

  static long childOffset(long branchRef, int i) {
    return BlockRef.offset(branchRef) + Long.BYTES + (long) i * Long.BYTES;
  }

  long offset(long ref, int column, int i) {
    return BlockRef.offset(ref)
        + header
        + (BlockRef.capacity(ref) * starts[column] + i * widths[column]);
  }

  long get(long ref, int column, int i) {
    long offset = offset(ref, column, i);
    return widths[column] == Long.BYTES ? heap.getLong(offset) : heap.getInt(offset);
  }

  void put(long ref, int i, long[] entry) {
    assert 0 <= i && i < BlockRef.capacity(ref) : i + " of " + BlockRef.capacity(ref);
    for (int column = 0; column < widths.length; column++) {
      if (widths[column] == Long.BYTES) {
        heap.putLong(offset(ref, column, i), entry[column]);
      } else {
        heap.putInt(offset(ref, column, i), (int) entry[column]);
      }
    }
  }

  void copy(long from, int fromIndex, long to, int toIndex, int count) {
    assert count >= 0 && fromIndex + count <= BlockRef.size(from) : "reads past the size";
    assert toIndex + count <= BlockRef.capacity(to) : "writes past the capacity";
    for (int column = 0; count > 0 && column < widths.length; column++) {
      long bytes = (long) count * widths[column];
      heap.copy(offset(from, column, fromIndex), offset(to, column, toIndex), bytes);
    }
  }

  /** Compares entry {@code i} of a block with {@code entry}, column by column. */
  int compare(long ref, int i, long[] entry) {
    int order = 0;
    for (int column = 0; order == 0 && column < sortedColumns; column++) {
      order = Long.compare(get(ref, column, i), entry[column]);
    }
    return order;
  }

  /** The last index whose entry is not greater than {@code entry}: at least 0 in a branch. */
  int floor(long ref, long[] entry) {
    int low = branch ? 1 : 0;
    int high = BlockRef.size(ref);
    // Most insertions are appends.
    if (low >= high || compare(ref, high - 1, entry) <= 0) {
      return high - 1;
    }
    while (low < high) {
      int middle = (low + high) >>> 1;
      if (compare(ref, middle, entry) <= 0) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low - 1;
  }

  /** Whether a sorted block stays so if {@code entry} goes before the one at {@code at}. */
  boolean belongsAt(long ref, int at, long[] entry) {
    return (at <= (branch ? 1 : 0) || compare(ref, at - 1, entry) <= 0)
        && (at == BlockRef.size(ref) || compare(ref, at, entry) >= 0);
  }

  /** Whether a block's entries ascend, but for a branch's unused first separator. */
  boolean isSorted(long ref) {
    for (int i = branch ? 2 : 1; i < BlockRef.size(ref); i++) {
      int order = 0;
      for (int column = 0; order == 0 && column < sortedColumns; column++) {
        order = Long.compare(get(ref, column, i - 1), get(ref, column, i));
      }
      if (order > 0) {
        return false;
      }
    }
    return true;
  }
}
