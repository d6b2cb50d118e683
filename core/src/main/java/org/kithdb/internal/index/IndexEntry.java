package org.kithdb.internal.index;

import java.nio.ByteBuffer;
import org.kithdb.internal.value.Hashes;

/**
 * What an index's tree holds for a node or an edge. Table and row are big-endian, and so break
 * ties.
 *
 * <pre>
 * | key, under 240 bytes                       | table, 2 | row, 4 |
 * | a key's first 240 bytes | hash of all, 4   | table, 2 | row, 4 |
 * </pre>
 *
 * The hash finds a long key at once among those that start alike. Only the graph can order those.
 */
final class IndexEntry {
  static final int CUT = 240;

  private static final int PLACE_BYTES = Short.BYTES + Integer.BYTES;

  private IndexEntry() {}

  static byte[] of(byte[] key, int table, int row) {
    byte[] stored = stored(key);
    return ByteBuffer.allocate(stored.length + PLACE_BYTES)
        .put(stored)
        .putShort((short) table)
        .putInt(row)
        .array();
  }

  /** What the entries of a key start with. */
  static byte[] stored(byte[] key) {
    return key.length < CUT
        ? key
        : ByteBuffer.allocate(CUT + Integer.BYTES)
            .put(key, 0, CUT)
            .putInt(Hashes.hash(key))
            .array();
  }

  static boolean isCut(int length) {
    return length > CUT + PLACE_BYTES;
  }

  /** As {@link #place(byte[], int)}, from an entry's last eight bytes. */
  static long place(long tail) {
    return tail & ((1L << (Byte.SIZE * PLACE_BYTES)) - 1);
  }

  /** The table and the row, as an id without a generation. */
  static long place(byte[] entry, int length) {
    long place = 0;
    for (int i = length - PLACE_BYTES; i < length; i++) {
      place = place << Byte.SIZE | (entry[i] & 0xFF);
    }
    return place;
  }
}
