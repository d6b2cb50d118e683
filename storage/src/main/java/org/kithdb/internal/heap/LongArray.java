package org.kithdb.internal.heap;

import java.util.Objects;

/** An array of longs in {@link WorkingMemory}, which starts as zeros and ends with that memory. */
public final class LongArray {
  private final long address;
  private final int length;

  public LongArray(WorkingMemory memory, int length) {
    this.address = memory.allocate((long) Long.BYTES * length);
    this.length = length;
  }

  public int length() {
    return length;
  }

  public long get(int i) {
    return Memory.getLong(addressOf(i));
  }

  public void set(int i, long value) {
    Memory.putLong(addressOf(i), value);
  }

  private long addressOf(int i) {
    return address + (long) Long.BYTES * Objects.checkIndex(i, length);
  }
}
