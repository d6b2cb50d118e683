package org.kithdb.internal.memory;

import java.lang.foreign.MemorySegment;

/** One operating system's way to manage address space. Ranges are whole pages. */
sealed interface AddressSpace permits PosixAddressSpace, WindowsAddressSpace {
  long pageBytes();

  /** Returns the address, or 0 if it was refused. */
  long reserve(long bytes);

  /** Makes a range writable, and keeps what is there. */
  boolean commit(MemorySegment range);

  /** Puts fresh, writable zeros in a committed range. If it cannot, the range is as it was. */
  boolean discard(MemorySegment range);
}
