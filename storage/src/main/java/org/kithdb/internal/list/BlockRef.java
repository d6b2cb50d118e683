package org.kithdb.internal.list;

/**
 * One version of one block of a list, in a word. Zero is the empty list.
 *
 * <pre>
 * 63                  27 26   21   20   19      10 9        0
 * +---------------------+-------+------+----------+----------+
 * | offset / 8          |   0   |branch| capacity | size     |
 * +---------------------+-------+------+----------+----------+
 * </pre>
 *
 * Because the size is here and not in the block, an append changes nothing that older versions
 * read.
 */
final class BlockRef {
  static final int MAX_ENTRIES = (1 << 10) - 1;
  private static final long BRANCH = 1 << 20;

  private BlockRef() {}

  static long of(long offset, boolean branch, int capacity, int size) {
    assert offset % Long.BYTES == 0 : offset;
    assert 0 < size && size <= capacity && capacity <= MAX_ENTRIES : size + " of " + capacity;
    return (offset << 24) | (branch ? BRANCH : 0) | ((long) capacity << 10) | size;
  }

  static long offset(long ref) {
    return (ref >>> 27) << 3;
  }

  static boolean isBranch(long ref) {
    return (ref & BRANCH) != 0;
  }

  static int capacity(long ref) {
    return ((int) ref >>> 10) & MAX_ENTRIES;
  }

  static int size(long ref) {
    return (int) ref & MAX_ENTRIES;
  }

  static long withSize(long ref, int size) {
    assert 0 < size && size <= capacity(ref) : size + " of " + capacity(ref);
    return (ref & ~(long) MAX_ENTRIES) | size;
  }
}
