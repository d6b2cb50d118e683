package org.kithdb.internal.heap;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static org.kithdb.internal.disk.Bytes.INT;
import static org.kithdb.internal.disk.Bytes.LONG;

import java.lang.foreign.MemorySegment;
import java.lang.invoke.VarHandle;
import org.kithdb.error.LimitException;
import org.kithdb.internal.memory.VirtualMemory;

/**
 * The one stretch of address space that holds every database in this process. An <em>address</em>
 * is an offset into it.
 *
 * <p>Because the segment is a constant, its bounds check compiles to one comparison. Because it is
 * never unmapped, no stale address can crash the JVM.
 */
public final class Memory {
  private static final long MOST = 1L << 45;
  private static final long LEAST = 1L << 28;

  private static final MemorySegment ALL = reserve();
  private static final VarHandle ATOMIC_INT = JAVA_INT.withOrder(LITTLE_ENDIAN).varHandle();
  private static final VarHandle ATOMIC_LONG = JAVA_LONG.withOrder(LITTLE_ENDIAN).varHandle();

  private Memory() {}

  private static MemorySegment reserve() {
    for (long bytes = MOST; bytes > LEAST; bytes /= 2) {
      try {
        return VirtualMemory.reserve(bytes);
      } catch (LimitException tooMuch) {
        // Some systems have a smaller address space, or a cap on it.
      }
    }
    return VirtualMemory.reserve(LEAST);
  }

  static long size() {
    return ALL.byteSize();
  }

  public static MemorySegment slice(long address, long bytes) {
    return ALL.asSlice(address, bytes);
  }

  static byte getByte(long address) {
    return ALL.get(JAVA_BYTE, address);
  }

  public static int getInt(long address) {
    return ALL.get(INT, address);
  }

  public static long getLong(long address) {
    return ALL.get(LONG, address);
  }

  public static void getBytes(long address, byte[] target, int length) {
    MemorySegment.copy(ALL, JAVA_BYTE, address, target, 0, length);
  }

  static void putByte(long address, byte value) {
    ALL.set(JAVA_BYTE, address, value);
  }

  static void putInt(long address, int value) {
    ALL.set(INT, address, value);
  }

  /** Not for a {@link Heap}'s memory, which must know of every change. */
  public static void putLong(long address, long value) {
    ALL.set(LONG, address, value);
  }

  static void putBytes(long address, byte[] source, int offset, int length) {
    MemorySegment.copy(source, offset, ALL, JAVA_BYTE, address, length);
  }

  static void orAtomically(long address, long bits) {
    long _ = (long) ATOMIC_LONG.getAndBitwiseOr(ALL, address, bits);
  }

  static boolean putIntIfZero(long address, int value) {
    return ATOMIC_INT.compareAndSet(ALL, address, 0, value);
  }

  static void copy(long from, long to, long bytes) {
    MemorySegment.copy(ALL, from, ALL, to, bytes);
  }
}
