package org.kithdb.internal.store;

import java.lang.invoke.VarHandle;
import java.nio.ByteBuffer;
import java.util.Arrays;
import org.kithdb.internal.heap.Heap;
import org.kithdb.internal.heap.Memory;
import org.kithdb.internal.value.Encoder;

/**
 * A versioned array of bits, ints or longs with a cell for every row there can be. A cell is zero
 * until it is written, and a negative row reads as zero.
 *
 * <p>Cells lie in chunks of 4,096, allocated when first written. The directory keeps each chunk's
 * stamp beside its address, so appending rows does not send readers of old rows to the history.
 */
public final class Cells {
  /** The size of a cell. */
  public enum Width {
    BIT(1),
    INT(32),
    LONG(64);

    private final int bits;

    Width(int bits) {
      this.bits = bits;
    }
  }

  private static final int CHUNK_SHIFT = 12;
  private static final int CHUNK_CELLS = 1 << CHUNK_SHIFT;
  private static final int IN_CHUNK = CHUNK_CELLS - 1;

  private final Store store;
  private final Heap heap;
  private final Width width;
  private final long zeros;

  /** For chunk {@code i}: its address at {@code 2i}, and its stamp at {@code 2i + 1}. */
  private volatile long[] directory = new long[0];

  Cells(Store store, Width width) {
    this.store = store;
    this.width = width;
    heap = store.heap();
    zeros = heap.base() + Heap.ZEROS;
  }

  public long getLong(int row, long version) {
    return word(row, row & IN_CHUNK, version);
  }

  public int getInt(int row, long version) {
    return (int) (word(row, (row & IN_CHUNK) >>> 1, version) >>> (row << 5));
  }

  public boolean getBit(int row, long version) {
    return ((word(row, (row & IN_CHUNK) >>> 6, version) >>> row) & 1) != 0;
  }

  /** A cell of any width, an int with its sign. */
  public long get(int row, long version) {
    if (width == Width.LONG) {
      return getLong(row, version);
    }
    return width == Width.INT ? getInt(row, version) : getBit(row, version) ? 1 : 0;
  }

  /** In an array of bits, the first row in {@code [from, to)} that is set, or else {@code to}. */
  public int nextSetBit(int from, int to, long version) {
    assert width == Width.BIT && from >= 0;
    int end = Math.min(to, limit());
    for (long row = from; row < end; row = (row | 63) + 1) {
      long bits = word((int) row, ((int) row & IN_CHUNK) >>> 6, version) >>> row;
      if (bits != 0) {
        return (int) Math.min(to, row + Long.numberOfTrailingZeros(bits));
      }
    }
    return to;
  }

  /** A bound above every row that has been written. */
  public int limit() {
    return (int) Math.min(Integer.MAX_VALUE, (long) directory.length / 2 * CHUNK_CELLS);
  }

  private long word(int row, int wordInChunk, long version) {
    long[] chunks = directory;
    int slot = slotOf(row);
    if (slot + 1 >= chunks.length) {
      // The fence makes a loop of such reads load its version again, and so notice a cancellation.
      VarHandle.loadLoadFence();
      Version.requireLive(version);
      return 0;
    }
    long address = chunks[slot] + ((long) wordInChunk << 3);
    long word = Memory.getLong(address);
    VarHandle.loadLoadFence();
    return chunks[slot + 1] < version ? word : store.resolve(address - heap.base(), word, version);
  }

  /** Sets a cell. In a loading store, one thread at a time; see {@link #load}. */
  public void set(int row, long value) {
    if (value == 0 && !hasChunk(row)) {
      return;
    }
    long bit = (long) (row & IN_CHUNK) * width.bits;
    long offset = chunkOffset(row) + ((bit >>> 6) << 3);
    long mask = (-1L >>> -width.bits) << bit;
    long word = (heap.getLong(offset) & ~mask) | ((value << bit) & mask);
    store.write(offset, word, directory, slotOf(row) + 1);
  }

  /** Sets a cell that is still zero, in a loading store, while other threads set others. */
  public void load(int row, long value) {
    assert store.isLoading() : "a change with no history, where there may be readers";
    long chunk = chunkOffset(row);
    long cell = row & IN_CHUNK;
    switch (width) {
      case BIT -> heap.orAtomically(chunk + ((cell >>> 6) << 3), value << cell);
      case INT -> heap.putInt(chunk + cell * Integer.BYTES, (int) value);
      case LONG -> heap.putLong(chunk + cell * Long.BYTES, value);
    }
  }

  /** As {@link #load}, for an int that threads may compete for. Returns whether this one won. */
  public boolean loadIntIfZero(int row, int value) {
    assert store.isLoading() : "a change with no history, where there may be readers";
    return heap.putIntIfZero(chunkOffset(row) + (long) (row & IN_CHUNK) * Integer.BYTES, value);
  }

  private static int slotOf(int row) {
    return (row >>> CHUNK_SHIFT) << 1;
  }

  private boolean hasChunk(int row) {
    long[] chunks = directory;
    return slotOf(row) < chunks.length && chunks[slotOf(row)] != zeros;
  }

  private long chunkOffset(int row) {
    if (!hasChunk(row)) {
      addChunk(row);
    }
    VarHandle.acquireFence();
    return directory[slotOf(row)] - heap.base();
  }

  /** A chunk of zeros is the same as none, to every version, so it stays after a rollback. */
  private synchronized void addChunk(int row) {
    if (hasChunk(row)) {
      return;
    }
    if (slotOf(row) >= directory.length) {
      growDirectory(Math.max(slotOf(row) + 2, directory.length * 2));
    }
    long offset = store.blocks().allocator(false).allocate(chunkBytes());
    heap.zero(offset, chunkBytes());
    VarHandle.releaseFence();
    directory[slotOf(row)] = heap.base() + offset;
  }

  private void growDirectory(int length) {
    long[] old = directory;
    long[] larger = Arrays.copyOf(old, length);
    for (int slot = old.length; slot < length; slot += 2) {
      larger[slot] = zeros;
    }
    directory = larger;
    // A reader that still holds the old directory would miss later stamps.
    for (int slot = 0; slot < old.length; slot += 2) {
      old[slot + 1] = Long.MAX_VALUE;
    }
  }

  private long chunkBytes() {
    return (long) CHUNK_CELLS * width.bits / Byte.SIZE;
  }

  void free() {
    long[] chunks = directory;
    directory = new long[0];
    for (int slot = 0; slot < chunks.length; slot += 2) {
      if (chunks[slot] != zeros) {
        store.blocks().await(store.now(), chunks[slot] - heap.base(), chunkBytes());
      }
    }
  }

  void save(Encoder out) {
    long[] chunks = directory;
    out.putByte(width.bits).putInt(chunks.length / 2);
    for (int slot = 0; slot < chunks.length; slot += 2) {
      out.putLong(chunks[slot] - heap.base());
    }
  }

  static Cells restore(Store store, ByteBuffer in) {
    int bits = in.get();
    var cells = new Cells(store, bits == 1 ? Width.BIT : bits == 32 ? Width.INT : Width.LONG);
    long[] chunks = new long[2 * in.getInt()];
    for (int slot = 0; slot < chunks.length; slot += 2) {
      chunks[slot] = store.heap().base() + in.getLong();
    }
    cells.directory = chunks;
    return cells;
  }
}
