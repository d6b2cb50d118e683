package org.kithdb.internal.tree;

import static java.nio.ByteOrder.BIG_ENDIAN;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.kithdb.internal.heap.Heap;
import org.kithdb.internal.heap.Memory;
import org.kithdb.internal.value.Encoder;

/**
 * One node of an {@link OrderedTree}, read by its address. Numbers are little-endian.
 *
 * <pre>
 * 0       2     4       5        6   8                          low            2040    2048
 * +-------+-----+-------+--------+---+--------+-------+--------+--------------+-------+
 * | count | low | level | prefix |   | prefix | slots | unused | entries      | spare |
 * |       |     |       | length |   |        |       |        |              |       |
 * +-------+-----+-------+--------+---+--------+-------+--------+--------------+-------+
 *
 * an entry:   | child's offset, aligned; not in a leaf | length, 1 byte | key after the prefix |
 * </pre>
 *
 * The 2-byte slots are in key order, and each points at an entry's length. A leaf has level 0, and
 * only a leaf has a prefix. In a branch, a key is the lower bound of its child's keys, and the
 * first is ignored. The spare bytes let keys be read a word at a time.
 */
final class Page {
  static final int BYTES = 2048;

  private static final int COUNT = 0;
  private static final int LOW = 2;
  private static final int LEVEL = 4;
  private static final int PREFIX_LENGTH = 5;
  private static final int PREFIX = 8;
  private static final int END = BYTES - Long.BYTES;
  private static final int SLOT_BYTES = 2;

  /** The room for the prefix, the slots and the entries. */
  static final int CAPACITY = END - PREFIX;

  private static final VarHandle WORDS =
      MethodHandles.byteArrayViewVarHandle(long[].class, BIG_ENDIAN);

  /** A whole key, with its child's offset if it is in a branch. */
  @SuppressWarnings("ArrayRecordComponent")
  record Entry(byte[] key, long child) {}

  private Page() {}

  static int count(long page) {
    return shortAt(page + COUNT);
  }

  static int level(long page) {
    return byteAt(page + LEVEL);
  }

  /** The address of the word that holds a child's offset. */
  static long childWord(long page, int index) {
    return entry(page, index) - Long.BYTES;
  }

  /** Puts a key at the start of {@code target}, and returns its length. */
  static int readKey(long page, int index, byte[] target) {
    int prefix = byteAt(page + PREFIX_LENGTH);
    long entry = entry(page, index);
    int rest = byteAt(entry);
    readWords(page + PREFIX, prefix, target, 0);
    readWords(entry + 1, rest, target, prefix);
    return prefix + rest;
  }

  /** An array that {@link #readKey} can fill. */
  static byte[] newKeyBuffer() {
    return new byte[OrderedTree.MAX_KEY_BYTES + Long.BYTES];
  }

  private static void readWords(long address, int length, byte[] target, int at) {
    for (int i = 0; i < length; i += Long.BYTES) {
      WORDS.set(target, at + i, wordAt(address + i));
    }
  }

  /** The index of a key in a leaf, or the complement of the index that it would get. */
  static int find(long leaf, byte[] key) {
    int prefix = byteAt(leaf + PREFIX_LENGTH);
    int sign = comparePrefix(leaf, key);
    return sign == 0 ? search(leaf, 0, key, prefix) : sign < 0 ? ~count(leaf) : ~0;
  }

  /** The index of the first key in a leaf that is not below a bound. */
  static int ceiling(long leaf, byte[] bound) {
    int index = find(leaf, bound);
    return index < 0 ? ~index : index;
  }

  /**
   * A key's last eight bytes, big-endian. Those before the start of a shorter key are arbitrary.
   */
  static long tail(long leaf, int index) {
    long entry = entry(leaf, index);
    int rest = byteAt(entry);
    long tail = wordAt(entry + 1 + rest - Long.BYTES);
    if (rest >= Long.BYTES) {
      return tail;
    }
    long ofPrefix = wordAt(leaf + PREFIX + byteAt(leaf + PREFIX_LENGTH) - Long.BYTES);
    return (ofPrefix << (Byte.SIZE * rest)) | (tail & ((1L << (Byte.SIZE * rest)) - 1));
  }

  /** The index of the child that a key belongs in. */
  static int findChild(long branch, byte[] key) {
    int index = search(branch, 1, key, 0);
    return index >= 0 ? index : ~index - 1;
  }

  private static int search(long page, int first, byte[] key, int prefix) {
    int low = first;
    int high = count(page) - 1;
    while (low <= high) {
      int middle = (low + high) >>> 1;
      long entry = page + shortAt(page + PREFIX + prefix + (long) middle * SLOT_BYTES);
      int sign = compare(entry + 1, byteAt(entry), key, prefix, key.length);
      if (sign == 0) {
        return middle;
      } else if (sign < 0) {
        low = middle + 1;
      } else {
        high = middle - 1;
      }
    }
    return ~low;
  }

  private static int comparePrefix(long page, byte[] key) {
    int prefix = byteAt(page + PREFIX_LENGTH);
    return compare(page + PREFIX, prefix, key, 0, Math.min(prefix, key.length));
  }

  private static int compare(long address, int length, byte[] key, int from, int to) {
    int common = Math.min(length, to - from);
    int i = 0;
    for (; i + Long.BYTES <= common; i += Long.BYTES) {
      long stored = wordAt(address + i);
      long given = (long) WORDS.get(key, from + i);
      if (stored != given) {
        return Long.compareUnsigned(stored, given);
      }
    }
    for (long rest = Memory.getLong(address + i); i < common; i++, rest >>>= Byte.SIZE) {
      int sign = ((int) rest & 0xFF) - (key[from + i] & 0xFF);
      if (sign != 0) {
        return sign;
      }
    }
    return length - (to - from);
  }

  /** Adds an entry to a page that no reader has, unless the page must be rewritten for it. */
  static boolean tryInsert(Heap heap, long offset, int index, Entry entry) {
    long page = heap.base() + offset;
    int count = count(page);
    int prefix = byteAt(page + PREFIX_LENGTH);
    int level = level(page);
    int rest = entry.key().length - prefix;
    int low = shortAt(page + LOW) - entryBytes(level, rest);
    if (comparePrefix(page, entry.key()) != 0 || low < PREFIX + prefix + (count + 1) * SLOT_BYTES) {
      return false;
    }
    int at = level == 0 ? low : low + Long.BYTES;
    if (level > 0) {
      heap.putLong(offset + low, entry.child());
    }
    putLowBytes(heap, offset + at, rest, 1);
    if (rest > 0) {
      heap.putBytes(offset + at + 1, entry.key(), prefix, rest);
    }
    long slot = offset + PREFIX + prefix + (long) index * SLOT_BYTES;
    if (index < count) {
      heap.copy(slot, slot + SLOT_BYTES, (long) (count - index) * SLOT_BYTES);
    }
    putLowBytes(heap, slot, at, SLOT_BYTES);
    heap.putInt(offset + COUNT, low << Short.SIZE | (count + 1));
    return true;
  }

  /** Takes an entry from a page that no reader has. Its room comes back with the next rewrite. */
  static void remove(Heap heap, long offset, int index) {
    long page = heap.base() + offset;
    int count = count(page) - 1;
    long slot = offset + PREFIX + byteAt(page + PREFIX_LENGTH) + (long) index * SLOT_BYTES;
    if (index < count) {
      heap.copy(slot + SLOT_BYTES, slot, (long) (count - index) * SLOT_BYTES);
    }
    putLowBytes(heap, offset + COUNT, count, Short.BYTES);
  }

  /** A new list of its entries. For the writer, since it does not resolve the children. */
  static List<Entry> entries(long page) {
    var entries = new ArrayList<Entry>(count(page) + 1);
    byte[] buffer = newKeyBuffer();
    for (int i = 0; i < count(page); i++) {
      long child = level(page) == 0 ? 0 : Memory.getLong(childWord(page, i));
      entries.add(new Entry(Arrays.copyOf(buffer, readKey(page, i, buffer)), child));
    }
    return entries;
  }

  /** Fills a page that no reader has, with entries that {@link #fit}. */
  static void write(Heap heap, long offset, int level, List<Entry> entries) {
    assert fit(level, entries);
    int prefix = prefixLength(level, entries);
    byte[] bytes = new byte[BYTES];
    ByteBuffer page = Encoder.decode(bytes);
    page.put(PREFIX, entries.getFirst().key(), 0, prefix).position(PREFIX + prefix);
    int low = END;
    for (Entry entry : entries) {
      int rest = entry.key().length - prefix;
      low -= entryBytes(level, rest);
      int at = level == 0 ? low : low + Long.BYTES;
      if (level > 0) {
        page.putLong(low, entry.child());
      }
      page.putShort((short) at).put(at, (byte) rest).put(at + 1, entry.key(), prefix, rest);
    }
    page.putShort(COUNT, (short) entries.size()).putShort(LOW, (short) low);
    page.put(LEVEL, (byte) level).put(PREFIX_LENGTH, (byte) prefix);
    heap.putBytes(offset, bytes, 0, BYTES);
  }

  static boolean fit(int level, List<Entry> entries) {
    return bytes(level, entries) <= CAPACITY;
  }

  /** The room that entries take on a page of their own. */
  static int bytes(int level, List<Entry> entries) {
    int prefix = prefixLength(level, entries);
    int bytes = prefix;
    for (Entry entry : entries) {
      bytes += cost(level, entry.key().length - prefix);
    }
    return bytes;
  }

  /** The room that an entry and its slot take. */
  static int cost(int level, int keyBytes) {
    return SLOT_BYTES + entryBytes(level, keyBytes);
  }

  static int prefixLength(int level, List<Entry> entries) {
    return level > 0 ? 0 : commonLength(entries.getFirst().key(), entries.getLast().key());
  }

  static int commonLength(byte[] left, byte[] right) {
    int differs = Arrays.mismatch(left, right);
    return differs < 0 ? left.length : differs;
  }

  /** The shortest key that is above {@code left} and not above {@code right}. */
  static byte[] separator(byte[] left, byte[] right) {
    return Arrays.copyOf(right, commonLength(left, right) + 1);
  }

  private static int entryBytes(int level, int keyBytes) {
    return level == 0 ? 1 + keyBytes : Long.BYTES + ((keyBytes + Long.BYTES) & -Long.BYTES);
  }

  private static long entry(long page, int index) {
    return page + shortAt(page + PREFIX + byteAt(page + PREFIX_LENGTH) + (long) index * SLOT_BYTES);
  }

  private static void putLowBytes(Heap heap, long offset, int value, int bytes) {
    heap.putInt(offset, (heap.getInt(offset) & (-1 << (bytes * Byte.SIZE))) | value);
  }

  private static int byteAt(long address) {
    return Memory.getInt(address) & 0xFF;
  }

  private static int shortAt(long address) {
    return Memory.getInt(address) & 0xFFFF;
  }

  /** Eight bytes, as a number that orders as they do. */
  private static long wordAt(long address) {
    return Long.reverseBytes(Memory.getLong(address));
  }
}
