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
public final class Region implements AutoCloseable {
  /** Regions start and end on the boundary of a huge page. */
  public static final long ALIGNMENT = 2 << 20;

  /** Address to length. */
  private static final TreeMap<Long, Long> TAKEN = new TreeMap<>();

  private final long address;
  private final long bytes;

  /** How much, from the start, is writable. */
  private long committed;

  private Region(long address, long bytes) {
    this.address = address;
    this.bytes = bytes;
  }

  /** Takes {@code wanted} bytes, or a quarter of all there is if that is less. */
  public static Region take(long wanted) {
    long bytes = aligned(Math.min(wanted, Memory.size() / 4));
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

  private static long aligned(long bytes) {
    return Math.ceilDiv(bytes, ALIGNMENT) * ALIGNMENT;
  }

  public long address() {
    return address;
  }

  public long bytes() {
    return bytes;
  }

  /**
   * Makes a part writable, with all that lies before it, and returns the part.
   *
   * @throws LimitException if the operating system refuses
   */
  public synchronized MemorySegment commit(long offset, long length) {
    long end = aligned(offset + length);
    if (end > committed) {
      VirtualMemory.commit(Memory.slice(address + committed, end - committed));
      committed = end;
    }
    return Memory.slice(address + offset, length);
  }

  /** Commits the start of a region that was just taken, or else closes it and throws. */
  public Region committedTo(long length) {
    try {
      commit(0, length);
      return this;
    } catch (LimitException e) {
      close();
      throw e;
    }
  }

  @Override
  public synchronized void close() {
    VirtualMemory.discard(Memory.slice(address, committed));
    synchronized (TAKEN) {
      TAKEN.remove(address);
    }
  }
}
