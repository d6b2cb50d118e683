package org.kithdb.internal.memory;

import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.nio.file.Path;
import org.kithdb.error.LimitException;
import org.kithdb.internal.os.Descriptor;
import org.kithdb.internal.os.Platform;

/**
 * Address space straight from the operating system. A reservation is never unmapped, and a part
 * that was once committed stays writable, so no stale pointer into it can crash the JVM.
 */
public final class VirtualMemory {
  private static final long HUGE_PAGE_BYTES = 2L << 20;
  private static final AddressSpace SYSTEM =
      Platform.WINDOWS ? new WindowsAddressSpace() : new PosixAddressSpace();

  private VirtualMemory() {}

  /**
   * Reserves zeroed address space, aligned to 2 MiB. It counts against no limit on memory, and a
   * part of it must be {@linkplain #commit committed} before it is written.
   *
   * @throws LimitException if the operating system refuses that much
   */
  public static MemorySegment reserve(long bytes) {
    long address = SYSTEM.reserve(bytes + HUGE_PAGE_BYTES);
    if (address == 0) {
      throw refused("reserve", bytes);
    }
    long aligned = (address + HUGE_PAGE_BYTES - 1) & -HUGE_PAGE_BYTES;
    return MemorySegment.ofAddress(aligned).reinterpret(bytes);
  }

  /**
   * Makes whole pages of a reservation writable, and keeps what is there. They count against the
   * process's limits from here on, but take memory only once they are touched.
   *
   * @throws LimitException if the operating system refuses that much
   */
  public static void commit(MemorySegment range) {
    if (range.byteSize() > 0 && !SYSTEM.commit(range)) {
      throw refused("commit", range.byteSize());
    }
  }

  /** Asks Linux for huge pages, unless the system property {@code kith.hugePages} is false. */
  public static void adviseHugePages(MemorySegment range) {
    if (Platform.LINUX && !"false".equals(System.getProperty("kith.hugePages"))) {
      PosixAddressSpace.adviseHugePages(range);
    }
  }

  /**
   * Gives back the memory behind a committed range, which then reads as zeros. Any file mapping or
   * advice on it ends.
   */
  public static void discard(MemorySegment range) {
    if (range.byteSize() > 0 && !(isWholePages(range) && SYSTEM.discard(range))) {
      range.fill((byte) 0);
    }
  }

  /** Whether {@link #mapFile} can succeed on this system. */
  public static boolean canMapFiles() {
    return !Platform.WINDOWS;
  }

  /**
   * Lays a private, copy-on-write view of a file over part of a reservation.
   *
   * @param writable whether the file's holes may be given space, as a tmpfs needs
   * @return false, with {@code target} as it was, if the system cannot
   */
  public static boolean mapFile(Path path, boolean writable, long offset, MemorySegment target) {
    if (!Descriptor.supports(path) || !isWholePages(target)) {
      return false;
    }
    try (Descriptor file = writable ? Descriptor.forWriting(path) : Descriptor.forReading(path)) {
      // On a tmpfs, even reading a mapped hole takes space, and raises SIGBUS if there is none.
      return (!file.isOnTmpfs() || file.allocate(offset, target.byteSize()))
          && PosixAddressSpace.mapFile(file, offset, target, false);
    } catch (IOException cannotOpen) {
      return false;
    }
  }

  /** Whether {@link #shareFile} can succeed on this system. */
  public static boolean canShareFiles() {
    return Platform.LINUX;
  }

  /**
   * Lays a file over whole pages of a reservation, so that what is written there changes the file,
   * and is durable once that is synced. The file is lengthened as needed.
   */
  public static void shareFile(Path path, long offset, MemorySegment target) throws IOException {
    assert canShareFiles() && isWholePages(target);
    try (Descriptor file = Descriptor.forWriting(path)) {
      // A store into a hole would meet a full disk as a fault, not as an exception.
      if (!file.allocate(offset, target.byteSize())) {
        throw new IOException("No space left on device");
      }
      if (!PosixAddressSpace.mapFile(file, offset, target, true)) {
        throw new IOException("The file cannot be mapped");
      }
    }
  }

  /**
   * Leaves the pages of a {@linkplain #shareFile shared file} to the system's cache. Nothing is
   * lost, and other threads may go on using them. Any other range would lose its content.
   */
  public static void dropSharedPages(MemorySegment range) {
    PosixAddressSpace.dropPages(range);
  }

  /** The system rounds a range up to its own pages, which would reach a neighbour's bytes. */
  private static boolean isWholePages(MemorySegment range) {
    return range.isNative() && (range.address() | range.byteSize()) % SYSTEM.pageBytes() == 0;
  }

  private static LimitException refused(String action, long bytes) {
    return new LimitException(
        "The operating system refused to %s %s MiB of memory. Raise this process's memory limits."
            .formatted(action, Math.ceilDiv(bytes, 1 << 20)));
  }
}
