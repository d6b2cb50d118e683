package org.kithdb.internal.store;

import java.lang.invoke.VarHandle;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;
import org.kithdb.internal.heap.Allocator;
import org.kithdb.internal.heap.Heap;
import org.kithdb.internal.heap.Memory;
import org.kithdb.internal.value.Encoder;

/**
 * A versioned array of bits, ints or longs with a cell for every row there can be. A cell is zero
 * until it is written, and a negative row reads as zero.
 *
 * <p>Cells lie in chunks of 4,096, allocated when first written. The directory keeps each chunk's
 * stamp beside its address, so appending rows does not send readers of old rows to the history.
 *
 * <p>An array of few cells has an empty directory and one {@link SmallChunk}, which moves as it
 * grows. Reads find that by failing the directory's bounds check, so whole chunks pay nothing.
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

  private static final int MOST_SMALL_CELLS = CHUNK_CELLS / 4;
  private static final int LEAST_WORDS = 4;

  private final Store store;
  private String name;
  private final Heap heap;
  private final Width width;
  private final long zeros;

  /** For chunk {@code i}: its address at {@code 2i}, and its stamp at {@code 2i + 1}. */
  private volatile long[] directory = new long[0];

  /** The first chunk while the directory is empty, and from then on its past. */
  private volatile SmallChunk small = SmallChunk.NONE;

  private volatile @Nullable Structure structure;

  /** Only a loading store has them. */
  private final @Nullable ChunkRuns runs;

  Cells(Store store, String name, Width width) {
    this.store = store;
    this.name = name;
    this.width = width;
    heap = store.heap();
    zeros = heap.base() + Heap.ZEROS;
    runs = store.isLoading() ? new ChunkRuns(store.blocks().allocator(false), chunkBytes()) : null;
  }

  public String name() {
    return name;
  }

  void rename(String name) {
    this.name = name;
  }

  Width width() {
    return width;
  }

  /** Leaves it to a structure to copy this array, and to retire what it refers to. */
  public void belongTo(Structure owner) {
    structure = owner;
  }

  @Nullable Structure structure() {
    return structure;
  }

  /** As {@link Store#retire}, for this array alone. */
  public void retire() {
    store.retire(List.of(this));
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

  /**
   * As {@link #get} for many rows, each in the low half of a long. All cells are loaded before any
   * stamp is checked, so no fence parts them and their cache misses overlap.
   */
  public void gather(long[] rows, int count, long[] into, long version) {
    long[] chunks = directory;
    if (chunks.length > 0) {
      switch (width) {
        case BIT -> loadBits(chunks, rows, count, into);
        case INT -> loadInts(chunks, rows, count, into);
        case LONG -> loadLongs(chunks, rows, count, into);
      }
      VarHandle.loadLoadFence();
      if (areUnchanged(chunks, rows, count, version)) {
        return;
      }
    }
    for (int i = 0; i < count; i++) {
      into[i] = get((int) rows[i], version);
    }
  }

  private void loadBits(long[] chunks, long[] rows, int count, long[] into) {
    for (int i = 0; i < count; i++) {
      int row = (int) rows[i];
      into[i] = (Memory.getLong(chunkOf(chunks, row) + 8L * ((row & IN_CHUNK) >>> 6)) >>> row) & 1;
    }
  }

  private void loadInts(long[] chunks, long[] rows, int count, long[] into) {
    for (int i = 0; i < count; i++) {
      int row = (int) rows[i];
      into[i] = Memory.getInt(chunkOf(chunks, row) + 4L * (row & IN_CHUNK));
    }
  }

  private void loadLongs(long[] chunks, long[] rows, int count, long[] into) {
    for (int i = 0; i < count; i++) {
      int row = (int) rows[i];
      into[i] = Memory.getLong(chunkOf(chunks, row) + 8L * (row & IN_CHUNK));
    }
  }

  private long chunkOf(long[] chunks, int row) {
    int slot = slotOf(row);
    return slot < chunks.length ? chunks[slot] : zeros;
  }

  /** Checks the stamps of a range of chunks around the rows if it is short, or else each row's. */
  private static boolean areUnchanged(long[] chunks, long[] rows, int count, long version) {
    long differences = IN_CHUNK;
    for (int i = 0; i < count; i++) {
      differences |= rows[i] ^ rows[0];
    }
    int inRange = -1 >>> Integer.numberOfLeadingZeros((int) differences);
    int first = count == 0 ? 0 : slotOf((int) rows[0] & ~inRange);
    int end = Math.min(chunks.length, first + slotOf(inRange) + 2);
    if (end - first <= 2 * count) {
      while (first < end && chunks[first + 1] < version) {
        first += 2;
      }
      if (first >= end) {
        return version >= 0;
      }
    }
    for (int i = 0; i < count; i++) {
      int slot = slotOf((int) rows[i]);
      if (slot < chunks.length && chunks[slot + 1] >= version) {
        return false;
      }
    }
    return version >= 0;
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

  /** The first row in {@code [from, to)} whose cell is not zero, or else {@code to}. */
  public int nextNonZero(int from, int to, long version) {
    if (width == Width.BIT) {
      return nextSetBit(from, to, version);
    }
    for (long row = from, end = Math.min(to, limit()); row < end; row++) {
      if (row >= CHUNK_CELLS && !hasChunk((int) row)) {
        row |= IN_CHUNK;
      } else if (get((int) row, version) != 0) {
        return (int) row;
      }
    }
    return to;
  }

  /** The row after the last that is wanted and whose cell is not zero. */
  int end(IntPredicate wanted, long version) {
    int row = limit() - 1;
    while (row >= 0 && (get(row, version) == 0 || !wanted.test(row))) {
      row = (row >= CHUNK_CELLS && !hasChunk(row) ? row & ~IN_CHUNK : row) - 1;
    }
    return row + 1;
  }

  /** A bound above every row that has been written. */
  public int limit() {
    long inChunks = (long) directory.length / 2 * CHUNK_CELLS;
    return (int) Math.min(Integer.MAX_VALUE, Math.max(inChunks, smallCells()));
  }

  private int smallCells() {
    return small.words() * Long.SIZE / width.bits;
  }

  private long word(int row, int wordInChunk, long version) {
    long[] chunks = directory;
    int slot = slotOf(row);
    if (slot + 1 >= chunks.length) {
      return wordPastDirectory(slot, wordInChunk, version);
    }
    long address = chunks[slot] + ((long) wordInChunk << 3);
    long word = Memory.getLong(address);
    VarHandle.loadLoadFence();
    return chunks[slot + 1] < version ? word : resolve(slot, address, word, version);
  }

  private long wordPastDirectory(int slot, int index, long version) {
    SmallChunk chunk = small;
    if (slot != 0 || index >= chunk.words()) {
      // The fence makes a loop of such reads load its version again, and so notice a cancellation.
      VarHandle.loadLoadFence();
      Version.requireLive(version);
      return 0;
    }
    long word = Memory.getLong(chunk.address() + ((long) index << 3));
    VarHandle.loadLoadFence();
    return chunk.stamp()[0] < version ? word : chunk.resolve(store, index, version);
  }

  private long resolve(int slot, long address, long word, long version) {
    SmallChunk first = small;
    return slot == 0 && version < first.since()
        ? first.resolve(store, (int) ((address - first.address()) >>> 3), version)
        : store.resolve(address - heap.base(), word, version);
  }

  /** Sets a cell. In a loading store, one thread at a time; see {@link #load}. */
  public void set(int row, long value) {
    if (hasChunk(row)) {
      write(chunkOffset(row), row, value, directory, slotOf(row) + 1);
    } else if (value != 0 || get(row, Version.LATEST) != 0) {
      setWithoutChunk(row, value);
    }
  }

  private synchronized void setWithoutChunk(int row, long value) {
    if (isSmall(row)) {
      if (row >= smallCells()) {
        growSmall(Math.max(row + 1, smallCells() * 3 / 2));
      }
      write(small.address() - heap.base(), row, value, small.stamp(), 0);
    } else {
      write(chunkOffset(row), row, value, directory, slotOf(row) + 1);
    }
  }

  private void write(long chunk, int row, long value, long[] stamps, int at) {
    long bit = (long) (row & IN_CHUNK) * width.bits;
    long offset = chunk + ((bit >>> 6) << 3);
    long mask = (-1L >>> -width.bits) << bit;
    long word = (heap.getLong(offset) & ~mask) | ((value << bit) & mask);
    store.write(offset, word, stamps, at);
  }

  /** Makes room in an empty array for the rows below {@code end}, so that it need not grow. */
  synchronized void expect(int end) {
    if (isSmall(end - 1)) {
      growSmall(end);
    } else {
      growDirectory(slotOf(end - 1) + 2);
    }
  }

  /** Sets a cell that is still zero, in a loading store, while other threads set others. */
  public void load(int row, long value) {
    assert store.isLoading() : "a change with no history, where there may be readers";
    if (isSmall(row)) {
      loadSmall(row, value);
      return;
    }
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
    return isSmall(row) ? loadSmallIfZero(row, value) : putIntIfZero(row, value);
  }

  /** A small chunk may move, so its writers take the lock. */
  private synchronized void loadSmall(int row, long value) {
    if (isSmall(row)) {
      set(row, value);
    } else {
      load(row, value);
    }
  }

  private synchronized boolean loadSmallIfZero(int row, int value) {
    if (!isSmall(row)) {
      return putIntIfZero(row, value);
    }
    boolean isZero = getInt(row, Version.LATEST) == 0;
    if (isZero) {
      set(row, value);
    }
    return isZero;
  }

  private boolean putIntIfZero(int row, int value) {
    return heap.putIntIfZero(chunkOffset(row) + (long) (row & IN_CHUNK) * Integer.BYTES, value);
  }

  private boolean isSmall(int row) {
    return row < MOST_SMALL_CELLS && directory.length == 0;
  }

  private void growSmall(int cells) {
    int words =
        Math.max(
            LEAST_WORDS, Math.ceilDiv(Math.min(cells, MOST_SMALL_CELLS) * width.bits, Long.SIZE));
    small = moveSmall(Allocator.roundUp((long) words * Long.BYTES));
  }

  /**
   * Copies the small chunk to a larger block, which stays after a rollback. So the block starts
   * with the committed words, and the running transaction's changes are written to it again.
   */
  private SmallChunk moveSmall(long bytes) {
    SmallChunk old = small;
    long offset = store.blocks().allocator(false).allocate(bytes);
    heap.zero(offset, bytes);
    long[] stamp = new long[1];
    for (int i = 0; i < old.words(); i++) {
      long at = offset + (long) i * Long.BYTES;
      heap.putLong(at, old.resolve(store, i, store.committed()));
      store.write(at, old.resolve(store, i, Version.LATEST), stamp, 0);
    }
    stamp[0] = store.now() - 1;
    if (old.words() > 0) {
      // A reader of this very version may be in the middle of reading the old block.
      store.blocks().await(store.now() + 1, old.address() - heap.base(), old.bytes());
    }
    return new SmallChunk(
        heap.base() + offset, (int) (bytes / Long.BYTES), store.now(), stamp, old);
  }

  private void makeFirstChunkWhole() {
    SmallChunk whole = moveSmall(chunkBytes());
    long[] chunks = {whole.address(), whole.stamp()[0]};
    // A reader that still holds the empty directory would miss later stamps.
    whole.stamp()[0] = Long.MAX_VALUE;
    small = whole;
    directory = chunks;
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
    if (directory.length == 0 && small.words() > 0) {
      makeFirstChunkWhole();
    }
    if (hasChunk(row)) {
      return;
    }
    if (slotOf(row) >= directory.length) {
      growDirectory(Math.max(slotOf(row) + 2, directory.length * 2));
    }
    long offset =
        runs != null ? runs.allocate() : store.blocks().allocator(false).allocate(chunkBytes());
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

  /** Frees its chunks once the versions before this one are out of use. */
  void free(long version) {
    freeUnusedChunks();
    long[] chunks = directory;
    if (chunks.length == 0 && small.words() > 0) {
      store.blocks().await(version, small.address() - heap.base(), small.bytes());
    }
    for (int slot = 0; slot < chunks.length; slot += 2) {
      if (chunks[slot] != zeros) {
        store.blocks().await(version, chunks[slot] - heap.base(), chunkBytes());
      }
    }
  }

  /** Frees what a load has set aside for this array to grow into. */
  void freeUnusedChunks() {
    if (runs != null) {
      runs.freeUnused();
    }
  }

  /** Makes an array that was freed read as zeros. */
  void forget() {
    small = SmallChunk.NONE;
    directory = new long[0];
  }

  void save(Encoder out) {
    long[] chunks = directory;
    if (chunks.length == 0) {
      out.putByte(width.bits).putInt(-small.words()).putLong(small.address() - heap.base());
      return;
    }
    out.putByte(width.bits).putInt(chunks.length / 2);
    for (int slot = 0; slot < chunks.length; slot += 2) {
      out.putLong(chunks[slot] - heap.base());
    }
  }

  static Cells restore(Store store, String name, ByteBuffer in) {
    int bits = in.get();
    var cells = new Cells(store, name, bits == 1 ? Width.BIT : bits == 32 ? Width.INT : Width.LONG);
    int count = in.getInt();
    if (count < 0) {
      cells.small =
          new SmallChunk(store.heap().base() + in.getLong(), -count, 0, new long[1], null);
      return cells;
    }
    long[] chunks = new long[2 * count];
    for (int slot = 0; slot < chunks.length; slot += 2) {
      chunks[slot] = store.heap().base() + in.getLong();
    }
    cells.directory = chunks;
    return cells;
  }
}
