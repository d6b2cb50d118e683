package org.kithdb.internal.heap;

import java.util.Objects;

/** An array of ints in {@link WorkingMemory}, which starts as zeros and ends with that memory. */
public final class IntArray {
  private final long address;
  private final int length;

  public IntArray(WorkingMemory memory, int length) {
    this.address = memory.allocate((long) Integer.BYTES * length);
    this.length = length;
  }

  public int length() {
    return length;
  }

  public int get(int i) {
    return Memory.getInt(addressOf(i));
  }

  public void set(int i, int value) {
    Memory.putInt(addressOf(i), value);
  }

  private long addressOf(int i) {
    return address + (long) Integer.BYTES * Objects.checkIndex(i, length);
  }
}
