package org.kithdb.internal.derived;

import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.VarHandle;
import org.jspecify.annotations.Nullable;
import org.kithdb.internal.value.Hashes;

/**
 * Hash code to term: a hash table with linear probing, off the heap, for one writer and any
 * readers.
 *
 * <pre>
 * 63               32 31                0
 * +------------------+------------------+
 * | hash code        | term + 1         |     a slot
 * +------------------+------------------+
 * </pre>
 *
 * An entry never moves, since a reader could then miss it. A removed one leaves a tombstone.
 */
final class TermMap {
  static final int NONE = -1;

  private static final long EMPTY = 0;
  private static final long TOMBSTONE = 0xFFFF_FFFFL;
  private static final long LEAST_SLOTS = 1024;
  private static final VarHandle SLOT = JAVA_LONG.arrayElementVarHandle();

  private final Arena arena = Arena.ofShared();
  private final MemorySegment slots;
  private final long mask;
  private long size;

  /** The slots that are not empty. */
  private long used;

  /** The map that this one replaced, which stays open for the readers that hold it. */
  private @Nullable TermMap outgrown;

  /** Creates a map that {@code expected} entries fill at most half. */
  TermMap(long expected) {
    long count = Math.max(LEAST_SLOTS, Long.highestOneBit(expected) << 2);
    slots = arena.allocate(JAVA_LONG, count);
    mask = count - 1;
  }

  int get(int hashCode) {
    long slot;
    for (long i = home(hashCode); (slot = slot(i)) != EMPTY; i++) {
      if (holds(slot, hashCode)) {
        return (int) slot - 1;
      }
    }
    return NONE;
  }

  /** Adds a hash code that is not in the map. */
  void put(int hashCode, int term) {
    assert !isFull() && get(hashCode) == NONE;
    long i = home(hashCode);
    while (isEntry(slot(i))) {
      i++;
    }
    used += slot(i) == EMPTY ? 1 : 0;
    size++;
    setSlot(i, (long) hashCode << 32 | (term + 1));
  }

  /** Removes a hash code that is in the map. */
  void remove(int hashCode) {
    assert get(hashCode) != NONE;
    long i = home(hashCode);
    while (!holds(slot(i), hashCode)) {
      i++;
    }
    size--;
    setSlot(i, TOMBSTONE);
  }

  boolean isFull() {
    return used > mask / 4 * 3;
  }

  /** A copy with room to grow, and no tombstones. */
  TermMap rehashed() {
    var copy = new TermMap(size);
    for (long i = 0; i <= mask; i++) {
      long slot = slot(i);
      if (isEntry(slot)) {
        copy.put((int) (slot >> 32), (int) slot - 1);
      }
    }
    copy.outgrown = this;
    return copy;
  }

  /** Closes this map and all that it replaced. May be repeated. */
  synchronized void close() {
    if (arena.scope().isAlive()) {
      arena.close();
    }
    if (outgrown != null) {
      outgrown.close();
      outgrown = null;
    }
  }

  private static long home(int hashCode) {
    return Integer.toUnsignedLong(Hashes.hash(hashCode));
  }

  private static boolean isEntry(long slot) {
    return slot != EMPTY && slot != TOMBSTONE;
  }

  private static boolean holds(long slot, int hashCode) {
    return (int) (slot >> 32) == hashCode && isEntry(slot);
  }

  private long slot(long i) {
    return (long) SLOT.getAcquire(slots, 0L, i & mask);
  }

  private void setSlot(long i, long slot) {
    SLOT.setRelease(slots, 0L, i & mask, slot);
  }
}
