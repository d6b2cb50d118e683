package org.kithdb.internal.cypher.execute.aggregate;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import org.kithdb.error.LimitException;
import org.kithdb.internal.value.Hashes;

/**
 * Numbers pairs of a small prefix and a 64-bit key, in the order that they first come. Numbering
 * each key under the number of the keys before it gives numbers to tuples of any width.
 *
 * <p>It is a hash table with linear probing, at most half full. A slot has a hash in its high half,
 * and a number plus one in its low half. Keys with no prefix that lie close together, as rows and
 * dates do, go in a plain array instead: the <em>window</em>.
 */
final class KeyIndex {
  private static final long TAG_FACTOR = 0xBF58476D1CE4E5B9L;
  private static final int FIRST_BITS = 4;
  private static final int SPARSE_SLOTS = 1 << 12;
  private static final int CACHED_SLOTS = 1 << 14;

  /** The window is used while it has at most so many places for each key. */
  private static final int PLACES_PER_KEY = 8;

  /** A short one may be far emptier, since clearing it costs little. */
  private static final int SHORT_WINDOW = 1 << 18;

  private static final int PLACES_PER_KEY_IF_SHORT = 128;
  private static final int[] NO_WINDOW = {};

  private long[] slots = new long[1 << FIRST_BITS];
  private int shift = Long.SIZE - FIRST_BITS;
  private int hashed;
  private long hashedLookups;

  /** Never used, but the loads that make it must not be optimised away. */
  @SuppressWarnings("UnusedVariable")
  private long touched;

  private int[] window = NO_WINDOW;
  private long windowStart;

  /** By number. */
  private long[] keys = new long[1 << (FIRST_BITS - 1)];

  /** By number: twice the prefix, plus one if the key is null. */
  private int[] tags = new int[keys.length];

  private int size;

  int size() {
    return size;
  }

  long key(int number) {
    return keys[number];
  }

  int prefix(int number) {
    return tags[number] >> 1;
  }

  boolean isNull(int number) {
    return (tags[number] & 1) != 0;
  }

  /** What it takes, with the room that it needs to grow once. */
  long bytes() {
    return 3L * Long.BYTES * slots.length
        + 2L * Integer.BYTES * window.length
        + 3L * (Long.BYTES + Integer.BYTES) * keys.length;
  }

  /** Replaces each prefix by the number of its pair. */
  void number(int[] prefixes, long[] values, boolean @Nullable [] nulls, int count) {
    if (window.length == 0 && slots.length > CACHED_SLOTS) {
      prefetch(prefixes, values, count);
    }
    int lookups = 0;
    for (int row = 0; row < count; row++) {
      int tag = 2 * prefixes[row] + (nulls != null && nulls[row] ? 1 : 0);
      long place = values[row] - windowStart;
      if (tag != 0 || place < 0 || place >= window.length) {
        prefixes[row] = numberHashed(tag, values[row]);
        lookups++;
      } else {
        int number = window[(int) place] - 1;
        if (number < 0) {
          number = append(tag, values[row]);
          window[(int) place] = size;
        }
        prefixes[row] = number;
      }
    }
    // A small table that is much used is worth a window, or else the room to avoid collisions.
    hashedLookups += lookups;
    if (hashedLookups > 8L * slots.length
        && slots.length < SPARSE_SLOTS
        && 16 * hashed > slots.length) {
      hashedLookups = 0;
      grow();
    }
  }

  private void prefetch(int[] prefixes, long[] values, int count) {
    long sum = 0;
    for (int row = 0; row < count; row++) {
      sum += slots[(int) (hash(2 * prefixes[row], values[row]) >>> shift)];
    }
    touched = sum;
  }

  private int numberHashed(int tag, long key) {
    long hash = hash(tag, key);
    long[] table = slots;
    int at = (int) (hash >>> shift);
    for (long slot; (slot = table[at]) != 0; at = (at + 1) & (table.length - 1)) {
      int number = (int) slot - 1;
      if ((slot ^ hash) >>> Integer.SIZE == 0 && keys[number] == key && tags[number] == tag) {
        return number;
      }
    }
    int number = append(tag, key);
    table[at] = hash | size;
    if (2 * ++hashed > table.length) {
      grow();
    }
    return number;
  }

  /** Its low half is zero. */
  private static long hash(int tag, long key) {
    long mixed = key + tag * TAG_FACTOR;
    return ((mixed ^ (mixed >>> Integer.SIZE)) * Hashes.GOLDEN_RATIO) & (-1L << Integer.SIZE);
  }

  private int append(int tag, long key) {
    if (size == keys.length) {
      keys = Arrays.copyOf(keys, grown(size));
      tags = Arrays.copyOf(tags, keys.length);
    }
    keys[size] = key;
    tags[size] = tag;
    return size++;
  }

  /** The next length of an array that has a place for each number. */
  static int grown(int size) {
    if (size >= 1 << 29) {
      throw new LimitException("A query can tell apart at most 500 million values at a time.");
    }
    return 2 * size;
  }

  private void grow() {
    long[] old = slots;
    if (widenWindow()) {
      slots = new long[old.length];
    } else {
      slots = new long[2 * old.length];
      shift--;
    }
    int kept = 0;
    for (long slot : old) {
      if (slot != 0 && !moveToWindow((int) slot - 1)) {
        int at = (int) (slot >>> shift);
        while (slots[at] != 0) {
          at = (at + 1) & (slots.length - 1);
        }
        slots[at] = slot;
        kept++;
      }
    }
    hashed = kept;
  }

  private boolean moveToWindow(int number) {
    if (window.length == 0 || tags[number] != 0) {
      return false;
    }
    long place = keys[number] - windowStart;
    if (place < 0 || place >= window.length) {
      return false;
    }
    window[(int) place] = number + 1;
    return true;
  }

  /** Makes the window cover every key that has no prefix, with room to spare, if they are dense. */
  private boolean widenWindow() {
    long least = Long.MAX_VALUE;
    long greatest = Long.MIN_VALUE;
    int plain = 0;
    for (int number = 0; number < size && number - plain < 2; number++) {
      if (tags[number] == 0) {
        least = Math.min(least, keys[number]);
        greatest = Math.max(greatest, keys[number]);
        plain++;
      }
    }
    long span = greatest - least;
    long margin = span / 4 + 8;
    long places = (long) size * (span < SHORT_WINDOW ? PLACES_PER_KEY_IF_SHORT : PLACES_PER_KEY);
    if (size - plain > 1
        || span < 0
        || span > Math.clamp(places, SPARSE_SLOTS, Integer.MAX_VALUE / 2)) {
      return false;
    }
    int[] old = window;
    windowStart = least - margin;
    window = new int[(int) (span + 2 * margin)];
    for (int number : old) {
      if (number != 0) {
        window[(int) (keys[number - 1] - windowStart)] = number;
      }
    }
    return true;
  }
}
