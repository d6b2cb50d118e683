package org.kithdb.internal.store;

import java.lang.invoke.VarHandle;
import org.agrona.collections.LongArrayList;
import org.jspecify.annotations.Nullable;
import org.kithdb.error.LimitException;
import org.kithdb.internal.heap.Memory;
import org.kithdb.internal.heap.Region;
import org.kithdb.internal.memory.VirtualMemory;
import org.kithdb.internal.value.Hashes;

/**
 * The former values of overwritten words, for as long as a reader may want them.
 *
 * <pre>
 * 0             8             16            24
 * +-------------+-------------+-------------+
 * | heap offset | old value   | previous    |     one record; records are numbered from 1
 * +-------------+-------------+-------------+
 * </pre>
 *
 * Each cache line of the heap maps to a stripe, which holds the number of its newest record, and
 * {@code previous} chains to the stripe's older ones. A reader stops at the first number below its
 * version, so it never follows a link to a record that has been dropped.
 */
final class History {
  private static final long OFFSET = 0;
  private static final long OLD_VALUE = 8;
  private static final long PREVIOUS = 16;
  private static final long RECORD_BYTES = 24;

  private static final int STRIPES = 1 << 17;
  private static final long STRIPES_BYTES = (long) STRIPES * Long.BYTES;

  private static final int CHUNK_SHIFT = 13;
  private static final int CHUNK_RECORDS = 1 << CHUNK_SHIFT;
  private static final long CHUNK_BYTES = CHUNK_RECORDS * RECORD_BYTES;

  /** How many unused chunks keep their memory. */
  private static final int WARM_CHUNKS = 16;

  private static final int LONG_CHAIN = 32;

  private record Resolved(long offset, long version, long value) {}

  /**
   * Words at the ends of long chains. A word never changes within a version, so races are benign.
   */
  private final @Nullable Resolved[] resolved = new Resolved[4096];

  /** The stripes, then the chunks. */
  private final Region region;

  private final long stripes;
  private long regionUsed = STRIPES_BYTES;
  private final LongArrayList warmChunks = new LongArrayList();
  private final LongArrayList coldChunks = new LongArrayList();

  /** The addresses of chunks {@code [firstChunk, endChunk)}, by number modulo the length. */
  private volatile long[] ring = new long[16];

  private long firstChunk;
  private long endChunk;
  private volatile long bytes;
  private long position = 1;

  History(long sizeLimit) {
    region = Region.take(2 * Region.ALIGNMENT + sizeLimit).committedTo(STRIPES_BYTES);
    stripes = region.address();
    VirtualMemory.adviseHugePages(Memory.slice(stripes, 2 * Region.ALIGNMENT));
  }

  /** The number that the next record gets. */
  long position() {
    return position;
  }

  long bytes() {
    return bytes;
  }

  /** Records a word's value, before it is overwritten. */
  void add(long offset, long oldValue) {
    if (position >>> CHUNK_SHIFT == endChunk) {
      addChunk();
    }
    long record = addressOf(position);
    long stripe = stripeOf(offset);
    Memory.putLong(record + OFFSET, offset);
    Memory.putLong(record + OLD_VALUE, oldValue);
    Memory.putLong(record + PREVIOUS, Memory.getLong(stripe));
    VarHandle.releaseFence();
    Memory.putLong(stripe, position++);
  }

  /** Whether the stripe's newest record is this word's, and at least as new as {@code since}. */
  boolean isFresh(long offset, long since) {
    long number = Memory.getLong(stripeOf(offset));
    return number >= since && offsetAt(number) == offset;
  }

  /** A word as of {@code version}, given the value that was read from it before this call. */
  long resolve(long offset, long current, long version) {
    Version.requireLive(version);
    return walk(offset, current, version, LONG_CHAIN);
  }

  private long walk(long offset, long current, long version, long patience) {
    long value = current;
    long number = Memory.getLong(stripeOf(offset));
    VarHandle.acquireFence();
    for (long steps = 0; number >= version; steps++) {
      if (steps == patience) {
        return resolveOnce(offset, current, version);
      }
      long record = addressOf(number);
      if (Memory.getLong(record + OFFSET) == offset) {
        value = Memory.getLong(record + OLD_VALUE);
      }
      number = Memory.getLong(record + PREVIOUS);
    }
    return value;
  }

  /**
   * A counter has a record for every commit, and an old reader must not walk them for each read.
   */
  private long resolveOnce(long offset, long current, long version) {
    int slot = Hashes.hash(offset * 31 + version) & (resolved.length - 1);
    Resolved known = resolved[slot];
    if (known != null && known.offset() == offset && known.version() == version) {
      return known.value();
    }
    long value = walk(offset, current, version, Long.MAX_VALUE);
    resolved[slot] = new Resolved(offset, version, value);
    return value;
  }

  long offsetAt(long number) {
    return Memory.getLong(addressOf(number) + OFFSET);
  }

  long oldValueAt(long number) {
    return Memory.getLong(addressOf(number) + OLD_VALUE);
  }

  void dropBefore(long version) {
    for (; firstChunk < Math.min(version >>> CHUNK_SHIFT, endChunk); firstChunk++) {
      long chunk = ring[(int) firstChunk & (ring.length - 1)];
      if (warmChunks.size() < WARM_CHUNKS) {
        warmChunks.addLong(chunk);
      } else {
        VirtualMemory.discard(Memory.slice(chunk, CHUNK_BYTES));
        coldChunks.addLong(chunk);
      }
      bytes = (endChunk - firstChunk - 1) * CHUNK_BYTES;
    }
  }

  private long stripeOf(long offset) {
    return stripes + ((offset >>> 6) & (STRIPES - 1)) * Long.BYTES;
  }

  private long addressOf(long number) {
    long[] chunks = ring;
    long chunk = chunks[(int) (number >>> CHUNK_SHIFT) & (chunks.length - 1)];
    return chunk + (number & (CHUNK_RECORDS - 1)) * RECORD_BYTES;
  }

  private void addChunk() {
    long chunk = warmChunks.isEmpty() ? coldChunk() : warmChunks.removeAt(warmChunks.size() - 1);
    long[] chunks = ring;
    if (endChunk - firstChunk == chunks.length) {
      long[] larger = new long[chunks.length * 2];
      for (long i = firstChunk; i < endChunk; i++) {
        larger[(int) i & (larger.length - 1)] = chunks[(int) i & (chunks.length - 1)];
      }
      chunks = larger;
    }
    chunks[(int) endChunk++ & (chunks.length - 1)] = chunk;
    ring = chunks;
    bytes = (endChunk - firstChunk) * CHUNK_BYTES;
  }

  private long coldChunk() {
    if (coldChunks.isEmpty()) {
      if (regionUsed + CHUNK_BYTES > region.bytes()) {
        throw new LimitException(
            "The history that open transactions need has outgrown the database's size limit. End"
                + " long-running readers, or write less in one transaction.");
      }
      region.commit(regionUsed, CHUNK_BYTES);
      coldChunks.addLong(region.address() + regionUsed);
      regionUsed += CHUNK_BYTES;
    }
    return coldChunks.removeAt(coldChunks.size() - 1);
  }

  void close() {
    region.close();
  }
}
