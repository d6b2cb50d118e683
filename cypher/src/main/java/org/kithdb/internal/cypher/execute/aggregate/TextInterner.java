package org.kithdb.internal.cypher.execute.aggregate;

import org.kithdb.internal.store.BlobText;
import org.kithdb.internal.value.Hashes;

/** Replaces references to blobs by that of the first blob with the same bytes. */
final class TextInterner {
  private static final int CACHED_LONGS = 1 << 12;

  private final BlobText text;

  /** Pairs of a hash and a reference, by linear probing. It is at most half full. */
  private long[] table = new long[32];

  private long[] hashes = {};
  private int size;

  /** Never used, but the loads that make it must not be optimised away. */
  @SuppressWarnings("UnusedVariable")
  private long touched;

  TextInterner(BlobText text) {
    this.text = text;
  }

  long bytes() {
    return 3L * Long.BYTES * table.length;
  }

  void intern(long[] refs, int count) {
    hashes = hashes.length < count ? new long[2 * count] : hashes;
    // Hashing first lets the blobs' cache misses overlap.
    for (int row = 0; row < count; row++) {
      hashes[row] = BlobText.isCanonical(refs[row]) ? 0 : text.hash(refs[row]);
    }
    prefetch(count);
    for (int row = 0; row < count; row++) {
      if (!BlobText.isCanonical(refs[row])) {
        refs[row] = intern(refs[row], hashes[row]);
      }
    }
  }

  /** Brings the slots into the cache, and the blobs that they refer to. */
  private void prefetch(int count) {
    long sum = 0;
    for (int row = 0; table.length > CACHED_LONGS && row < count; row++) {
      sum += text.prefix(table[home(hashes[row]) + 1]);
    }
    touched = sum;
  }

  private long intern(long ref, long hash) {
    int at = home(hash);
    for (; table[at + 1] != 0; at = (at + 2) & (table.length - 1)) {
      if (table[at] == hash && text.equal(table[at + 1], ref)) {
        return table[at + 1];
      }
    }
    table[at] = hash;
    table[at + 1] = ref;
    if (4 * ++size > table.length) {
      grow();
    }
    return ref;
  }

  private int home(long hash) {
    return (int) ((hash * Hashes.GOLDEN_RATIO) >>> Long.numberOfLeadingZeros(table.length - 1))
        & ~1;
  }

  private void grow() {
    long[] old = table;
    table = new long[2 * old.length];
    for (int from = 0; from < old.length; from += 2) {
      if (old[from + 1] != 0) {
        int at = home(old[from]);
        while (table[at + 1] != 0) {
          at = (at + 2) & (table.length - 1);
        }
        table[at] = old[from];
        table[at + 1] = old[from + 1];
      }
    }
  }
}
