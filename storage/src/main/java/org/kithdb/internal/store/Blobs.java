package org.kithdb.internal.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.util.Arrays;
import org.kithdb.internal.heap.Heap;
import org.kithdb.internal.heap.Memory;
import org.kithdb.internal.heap.Slab;

/**
 * Immutable byte strings, each known by a one-word reference. Zero is no blob.
 *
 * <pre>
 * 63                           27 26             1   0
 * +------------------------------+----------------+---+
 * | offset / 8                   | length         | 0 |    in a cold block
 * +------------------------------+----------------+---+
 * | up to 7 bytes, first lowest          | length | 1 |    in the reference itself
 * +--------------------------------------+--------+---+
 *                                       8 7      1
 * </pre>
 */
public final class Blobs {
  public static final int MAX_LENGTH = (1 << 26) - 1;
  static final int MAX_INLINE = 7;

  private final Heap heap;
  private final long base;
  private final Blocks blocks;

  public Blobs(Store store) {
    heap = store.heap();
    base = heap.base();
    blocks = store.blocks();
  }

  public long add(byte[] bytes) {
    return bytes.length <= MAX_INLINE
        ? inline(bytes, 0, bytes.length)
        : place(blocks.allocate(bytes.length, true), bytes, 0, bytes.length);
  }

  /** As {@link #add}, for one thread of a bulk load. */
  public long load(Slab slab, byte[] bytes, int from, int length) {
    return length <= MAX_INLINE
        ? inline(bytes, from, length)
        : place(slab.allocate(length), bytes, from, length);
  }

  public void retire(long ref) {
    if (ref != 0 && !isInline(ref)) {
      blocks.retire(offset(ref), length(ref), true);
    }
  }

  /** The structure of an array whose cells refer to blobs, each to its own. */
  public Structure referredToBy(Cells refs) {
    return new Structure() {
      @Override
      public void retireBlocks() {
        int end = refs.limit();
        for (int row = 0; (row = refs.nextNonZero(row, end, Version.LATEST)) < end; row++) {
          retire(refs.getLong(row, Version.LATEST));
        }
      }

      @Override
      public void copy(StoreCopy copy) {
        copy.fill(refs, row -> copy.blob(Blobs.this, refs.getLong(row, copy.version())));
      }
    };
  }

  public byte[] bytes(long ref) {
    byte[] bytes = new byte[length(ref)];
    copy(ref, bytes);
    return bytes;
  }

  /** A blob where it lies, which is valid as long as the version that refers to it is. */
  public ByteBuffer view(long ref) {
    return isInline(ref)
        ? ByteBuffer.wrap(bytes(ref))
        : Memory.slice(base + offset(ref), length(ref)).asByteBuffer();
  }

  /** Decodes UTF-8, by way of {@code buffer} if that is large enough. */
  public String string(long ref, byte[] buffer) {
    int length = length(ref);
    byte[] bytes = length <= buffer.length ? buffer : new byte[length];
    copy(ref, bytes);
    return new String(bytes, 0, length, UTF_8);
  }

  boolean holds(long ref, byte[] bytes) {
    return ref != 0 && length(ref) == bytes.length && Arrays.equals(bytes(ref), bytes);
  }

  private void copy(long ref, byte[] target) {
    int length = length(ref);
    if (isInline(ref)) {
      for (int i = 0; i < length; i++) {
        target[i] = (byte) (ref >>> (8 * i + 8));
      }
    } else {
      Memory.getBytes(base + offset(ref), target, length);
    }
  }

  private long place(long offset, byte[] bytes, int from, int length) {
    heap.putBytes(offset, bytes, from, length);
    return (offset << 24) | ((long) length << 1);
  }

  static long inline(byte[] bytes, int from, int length) {
    long ref = ((long) length << 1) | 1;
    for (int i = 0; i < length; i++) {
      ref |= (bytes[from + i] & 0xFFL) << (8 * i + 8);
    }
    return ref;
  }

  static boolean isInline(long ref) {
    return (ref & 1) != 0;
  }

  static int length(long ref) {
    return (int) (ref >>> 1) & (isInline(ref) ? MAX_INLINE : MAX_LENGTH);
  }

  static long offset(long ref) {
    return (ref >>> 27) << 3;
  }
}
