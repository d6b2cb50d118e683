package org.kithdb.internal.heap;

import java.lang.foreign.MemorySegment;
import java.util.Map;
import java.util.TreeMap;
import org.kithdb.error.LimitException;
import org.kithdb.internal.memory.VirtualMemory;

/**
 * A part of {@link Memory} that one owner has to itself. It starts as zeros, and costs nothing
 * until it is written.
 */
public record Region(long address, long bytes) implements AutoCloseable {
  /** Regions start and end on the boundary of a huge page. */
  public static final long ALIGNMENT = 2 << 20;

  /** Address to length. */
  private static final TreeMap<Long, Long> TAKEN = new TreeMap<>();

  /** Takes {@code wanted} bytes, or a quarter of all there is if that is less. */
  public static Region take(long wanted) {
    long bytes = Math.ceilDiv(Math.min(wanted, Memory.size() / 4), ALIGNMENT) * ALIGNMENT;
    synchronized (TAKEN) {
      long address = 0;
      for (Map.Entry<Long, Long> taken : TAKEN.entrySet()) {
        if (taken.getKey() - address >= bytes) {
          break;
        }
        address = taken.getKey() + taken.getValue();
      }
      if (address + bytes > Memory.size()) {
        throw new LimitException(
            "This process has no address space left for another database. Close one, or open them"
                + " with a lower size limit.");
      }
      TAKEN.put(address, bytes);
      return new Region(address, bytes);
    }
  }

  /** Makes a part usable, and returns it. */
  public MemorySegment commit(long offset, long length) {
    MemorySegment part = Memory.slice(address + offset, length);
    VirtualMemory.commit(part);
    return part;
  }

  @Override
  public void close() {
    VirtualMemory.discard(Memory.slice(address, bytes));
    synchronized (TAKEN) {
      TAKEN.remove(address);
    }
  }
}
