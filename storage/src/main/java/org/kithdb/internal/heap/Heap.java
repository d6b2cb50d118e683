package org.kithdb.internal.heap;

import static org.kithdb.internal.checkpoint.PageImage.PAGE_BYTES;

import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;
import org.kithdb.error.LimitException;
import org.kithdb.internal.memory.VirtualMemory;
import org.kithdb.internal.value.Encoder;

/**
 * All of a graph's bytes, in one range that grows without moving. The data file is its image.
 *
 * <pre>
 * 0             32K           64K
 * +-------------+-------------+---------------+---------------+-----
 * | file header | zeros       | extents, each either hot or cold ...
 * +-------------+-------------+---------------+---------------+-----
 * </pre>
 *
 * Stored references are <em>offsets</em> from {@link #base}, so the image is valid at any address.
 * Anyone may read through {@link Memory}; every write goes through this class, so that {@link
 * PageStates} hears of it first. Cold extents hold long values, and go back to the file after a
 * checkpoint.
 */
public final class Heap implements AutoCloseable {
  /** The offset of 32 KiB that are never written: the stand-in for memory not yet allocated. */
  public static final long ZEROS = 32 << 10;

  static final long FIRST_FREE = 64 << 10;

  /** Part of the file format, and a multiple of {@link Region#ALIGNMENT}. */
  static final long EXTENT = 2 << 20;

  private final Region region;
  private final long base;
  private final PageStates pages;
  private BitSet coldExtents = new BitSet();
  private volatile long size;
  private volatile @Nullable Pager pager;

  /**
   * Hot extents that were taken for blocks since freed, and so go back to the file like cold ones.
   */
  private final BitSet spareExtents = new BitSet();

  private volatile boolean newlySpare;
  private volatile long spareSinceNanos;

  public Heap(long sizeLimit) {
    region = Region.take(sizeLimit).committedTo(EXTENT);
    base = region.address();
    try {
      pages = new PageStates(base, region.bytes());
    } catch (LimitException e) {
      region.close();
      throw e;
    }
    VirtualMemory.adviseHugePages(Memory.slice(base, region.bytes()));
    extend(EXTENT, false);
  }

  /** The address of offset 0. */
  public long base() {
    return base;
  }

  public long size() {
    return size;
  }

  /** The size that it cannot outgrow. */
  public long limit() {
    return region.bytes();
  }

  public PageStates pages() {
    return pages;
  }

  public MemorySegment slice(long offset, long bytes) {
    return Memory.slice(base + offset, bytes);
  }

  /** Keeps all that it gains from now on in its file. For a bulk load. */
  public void pageThrough(Pager pager) {
    this.pager = pager;
  }

  /** Memory for a large task on this heap, which is paged if the heap is. */
  public WorkingMemory workingMemory() {
    return new WorkingMemory(pager);
  }

  /** Adds whole extents at the end, and returns the offset of the first. */
  synchronized long extend(long bytes, boolean cold) {
    long offset = size;
    if (offset + bytes > region.bytes()) {
      throw new LimitException(
          "The graph needs more than its size limit of %,d MiB. Open it with a higher limit."
              .formatted(region.bytes() >> 20));
    }
    if (bytes > 0) {
      MemorySegment extents = region.commit(offset, bytes);
      Pager paging = pager;
      if (paging != null) {
        paging.backExtents(offset, extents);
      }
    }
    coldExtents.set((int) (offset / EXTENT), (int) ((offset + bytes) / EXTENT), cold);
    size = offset + bytes;
    return offset;
  }

  public synchronized boolean isCold(int page) {
    return coldExtents.get((int) ((long) page * PAGE_BYTES / EXTENT));
  }

  public synchronized long hotBytes() {
    return size - coldExtents.cardinality() * EXTENT;
  }

  /** Notes that most of what lies from {@code offset} on has just been freed. */
  public synchronized void markSpare(long offset) {
    if (offset < size) {
      spareExtents.set((int) (offset / EXTENT), (int) (size / EXTENT));
      spareSinceNanos = System.nanoTime();
      newlySpare = true;
    }
  }

  /** Whether extents have become spare since the last {@link #clearNewlySpare}. */
  public boolean hasNewlySpare() {
    return newlySpare;
  }

  /** How long ago extents last became spare. */
  public long spareNanos() {
    return System.nanoTime() - spareSinceNanos;
  }

  public void clearNewlySpare() {
    newlySpare = false;
  }

  /** Maps part of the data file over the same part of the heap, if the system can. */
  public interface Remapper {
    boolean remap(long offset, MemorySegment target);
  }

  /**
   * Frees the memory of extents that equal the data file, by mapping it in their place. Readers may
   * go on; the writer must be stopped, and no checkpoint under way.
   */
  public synchronized void handBack(long fileBytes, boolean hotToo, Remapper file) {
    int extents = (int) (fileBytes / EXTENT);
    int first = 0;
    for (int extent = 0; extent <= extents; extent++) {
      boolean goes =
          extent < extents
              && (hotToo || coldExtents.get(extent) || spareExtents.get(extent))
              && !pages.anyChanged(extent * EXTENT, EXTENT);
      if (!goes) {
        long offset = first * EXTENT;
        long bytes = (extent - first) * EXTENT;
        if (pages.anyPrivate(offset, bytes) && file.remap(offset, slice(offset, bytes))) {
          pages.markBacked(offset, bytes);
        }
        first = extent + 1;
      }
    }
  }

  public long getLong(long offset) {
    return Memory.getLong(base + offset);
  }

  public int getInt(long offset) {
    return Memory.getInt(base + offset);
  }

  public void putLong(long offset, long value) {
    pages.willChange(offset, Long.BYTES);
    Memory.putLong(base + offset, value);
  }

  public void putInt(long offset, int value) {
    pages.willChange(offset, Integer.BYTES);
    Memory.putInt(base + offset, value);
  }

  public void orAtomically(long offset, long bits) {
    pages.willChange(offset, Long.BYTES);
    Memory.orAtomically(base + offset, bits);
  }

  public boolean putIntIfZero(long offset, int value) {
    pages.willChange(offset, Integer.BYTES);
    return Memory.putIntIfZero(base + offset, value);
  }

  public void putBytes(long offset, byte[] source, int from, int length) {
    pages.willChange(offset, length);
    Memory.putBytes(base + offset, source, from, length);
  }

  /** The two ranges may overlap. */
  public void copy(long from, long to, long bytes) {
    pages.willChange(to, bytes);
    Memory.copy(base + from, base + to, bytes);
  }

  public void zero(long offset, long bytes) {
    pages.willChange(offset, bytes);
    slice(offset, bytes).fill((byte) 0);
  }

  public synchronized void save(Encoder out) {
    out.putLong(size).putBytes(coldExtents.toByteArray());
  }

  /** Takes the shape that {@link #save} wrote. The caller then fills in the pages. */
  public synchronized void restore(ByteBuffer in) {
    extend(in.getLong() - size, false);
    coldExtents = BitSet.valueOf(Encoder.getBytes(in));
  }

  @Override
  public void close() {
    pages.close();
    region.close();
  }
}
