package org.kithdb.internal.store;

import java.lang.invoke.VarHandle;
import org.jspecify.annotations.Nullable;
import org.kithdb.internal.heap.Memory;

/**
 * One of the blocks that an array's first chunk has lain in while it grew. The {@link History}
 * knows a word by its offset, so a version from before a move reads the block from before it.
 *
 * @param since the first version that reads this block
 * @param stamp holds the block's stamp, as a directory does for a whole chunk
 */
@SuppressWarnings("ArrayRecordComponent")
record SmallChunk(long address, int words, long since, long[] stamp, @Nullable SmallChunk earlier) {
  static final SmallChunk NONE = new SmallChunk(0, 0, 0, new long[1], null);

  long bytes() {
    return (long) words * Long.BYTES;
  }

  /** A word as of any version, from this block or an earlier one. */
  long resolve(Store store, int index, long version) {
    Version.requireLive(version);
    if (version < since && earlier != null) {
      return earlier.resolve(store, index, version);
    }
    if (index >= words) {
      return 0;
    }
    long at = address + (long) index * Long.BYTES;
    long word = Memory.getLong(at);
    VarHandle.loadLoadFence();
    return store.resolve(at - store.heap().base(), word, version);
  }
}
