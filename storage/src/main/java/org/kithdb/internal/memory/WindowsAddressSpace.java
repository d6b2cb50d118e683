package org.kithdb.internal.memory;

import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.SymbolLookup;
import org.kithdb.internal.os.NativeFunction;

/** Windows, with the constants of its memoryapi.h. */
final class WindowsAddressSpace implements AddressSpace {
  private static final int MEM_COMMIT = 0x1000, MEM_RESERVE = 0x2000, MEM_DECOMMIT = 0x4000;
  private static final int PAGE_READWRITE = 0x4;

  private static final SymbolLookup KERNEL = SymbolLookup.libraryLookup("kernel32", Arena.global());
  private static final NativeFunction ALLOC =
      new NativeFunction(
          KERNEL,
          "VirtualAlloc",
          FunctionDescriptor.of(JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_INT, JAVA_INT));
  private static final NativeFunction FREE =
      new NativeFunction(
          KERNEL, "VirtualFree", FunctionDescriptor.of(JAVA_INT, JAVA_LONG, JAVA_LONG, JAVA_INT));

  @Override
  public long pageBytes() {
    return 4096;
  }

  @Override
  public long reserve(long bytes) {
    return ALLOC.call(0L, bytes, MEM_RESERVE, PAGE_READWRITE);
  }

  @Override
  public boolean commit(MemorySegment range) {
    return ALLOC.call(range.address(), range.byteSize(), MEM_COMMIT, PAGE_READWRITE) != 0;
  }

  @Override
  public boolean discard(MemorySegment range) {
    if (FREE.call(range.address(), range.byteSize(), MEM_DECOMMIT) == 0) {
      return false;
    }
    VirtualMemory.commit(range);
    return true;
  }
}
