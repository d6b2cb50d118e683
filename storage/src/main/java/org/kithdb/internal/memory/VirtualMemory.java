package org.kithdb.internal.memory;

import static java.lang.foreign.ValueLayout.ADDRESS;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemoryLayout;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.SymbolLookup;
import java.lang.invoke.MethodHandle;
import java.nio.file.Path;
import org.kithdb.error.LimitException;

/**
 * Address space straight from the operating system. A reservation is never unmapped, so a stale
 * pointer into it reads zeros instead of crashing the JVM.
 */
public final class VirtualMemory {
  private static final long HUGE_PAGE_BYTES = 2L << 20;
  private static final String OS = System.getProperty("os.name");
  private static final boolean WINDOWS = OS.startsWith("Windows");
  private static final boolean LINUX = OS.equals("Linux");

  private VirtualMemory() {}

  /**
   * Reserves zeroed, writable address space, aligned to 2 MiB, that costs memory only once touched.
   *
   * @throws LimitException if the operating system refuses that much
   */
  public static MemorySegment reserve(long bytes) {
    long padded = bytes + HUGE_PAGE_BYTES;
    long address = WINDOWS ? Windows.allocate(0, padded, Windows.MEM_RESERVE) : Posix.any(padded);
    if (address == 0) {
      throw refused("reserve", bytes);
    }
    long aligned = (address + HUGE_PAGE_BYTES - 1) & -HUGE_PAGE_BYTES;
    return MemorySegment.ofAddress(aligned).reinterpret(bytes);
  }

  /** Makes part of a reservation usable. Only Windows needs this; it keeps what is there. */
  public static void commit(MemorySegment range) {
    if (WINDOWS
        && range.byteSize() > 0
        && Windows.allocate(range.address(), range.byteSize(), Windows.MEM_COMMIT) == 0) {
      throw refused("commit", range.byteSize());
    }
  }

  /** Asks Linux for huge pages, unless the system property {@code kith.hugePages} is false. */
  public static void adviseHugePages(MemorySegment range) {
    if (LINUX && !"false".equals(System.getProperty("kith.hugePages"))) {
      call(Posix.MADVISE, range.address(), range.byteSize(), Posix.MADV_HUGEPAGE);
    }
  }

  /**
   * Gives back the memory behind part of a reservation, which then reads as zeros. Any file mapping
   * or advice on it ends. On Windows the range must be committed again before its next use.
   */
  public static void discard(MemorySegment range) {
    if (range.byteSize() == 0) {
      return;
    }
    if (!isWholePages(range) || !release(range)) {
      commit(range);
      range.fill((byte) 0);
    }
  }

  /** Whether {@link #mapFile} can succeed on this system. */
  public static boolean canMapFiles() {
    return !WINDOWS;
  }

  /**
   * Lays a private, copy-on-write view of a file over part of a reservation.
   *
   * @return false if the system cannot, in which case the caller must read the bytes in
   */
  public static boolean mapFile(Path file, long offset, MemorySegment target) {
    if (WINDOWS || !isWholePages(target)) {
      return false;
    }
    int descriptor;
    try (Arena arena = Arena.ofConfined()) {
      MemorySegment path = arena.allocateFrom(file.toAbsolutePath().toString());
      descriptor = (int) call(Posix.OPEN, path, Posix.O_RDONLY_CLOEXEC);
    }
    if (descriptor < 0) {
      return false;
    }
    try {
      return Posix.map(target.address(), target.byteSize(), Posix.MAP_FIXED, descriptor, offset)
          != 0;
    } finally {
      call(Posix.CLOSE, descriptor);
    }
  }

  private static boolean release(MemorySegment range) {
    if (WINDOWS) {
      return call(Windows.FREE, range.address(), range.byteSize(), Windows.MEM_DECOMMIT) != 0;
    }
    int flags = Posix.MAP_FIXED | Posix.MAP_ANONYMOUS;
    return Posix.map(range.address(), range.byteSize(), flags, -1, 0) != 0;
  }

  /** The system rounds a range up to its own pages, which would reach a neighbour's bytes. */
  private static boolean isWholePages(MemorySegment range) {
    long pageBytes = WINDOWS ? Windows.PAGE_BYTES : Posix.PAGE_BYTES;
    return range.isNative() && (range.address() | range.byteSize()) % pageBytes == 0;
  }

  private static LimitException refused(String action, long bytes) {
    return new LimitException(
        "The operating system refused to %s %s MiB of memory. Raise this process's memory limits."
            .formatted(action, bytes >> 20));
  }

  private static MethodHandle link(
      SymbolLookup library, String name, MemoryLayout result, MemoryLayout... parameters) {
    return Linker.nativeLinker()
        .downcallHandle(library.findOrThrow(name), FunctionDescriptor.of(result, parameters));
  }

  private static long call(MethodHandle function, Object... arguments) {
    try {
      return ((Number) function.invokeWithArguments(arguments)).longValue();
    } catch (RuntimeException | Error e) {
      throw e;
    } catch (Throwable e) {
      throw new AssertionError("A native call cannot throw a checked exception", e);
    }
  }

  /** Linux and macOS, with the constants of their sys/mman.h and fcntl.h. */
  private static final class Posix {
    static final int PROT_READ_WRITE = 0x3;
    static final int MAP_PRIVATE = 0x2;
    static final int MAP_FIXED = 0x10;
    static final int MAP_ANONYMOUS = LINUX ? 0x20 : 0x1000;
    static final int MAP_NORESERVE = LINUX ? 0x4000 : 0x40;
    static final int MADV_HUGEPAGE = 14;
    static final int O_RDONLY_CLOEXEC = LINUX ? 0x80000 : 0x1000000;

    static final SymbolLookup C = Linker.nativeLinker().defaultLookup();
    static final MethodHandle MMAP =
        link(C, "mmap", JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_INT, JAVA_INT, JAVA_INT, JAVA_LONG);
    static final MethodHandle MADVISE =
        link(C, "madvise", JAVA_INT, JAVA_LONG, JAVA_LONG, JAVA_INT);
    static final MethodHandle OPEN =
        Linker.nativeLinker()
            .downcallHandle(
                C.findOrThrow("open"),
                FunctionDescriptor.of(JAVA_INT, ADDRESS, JAVA_INT),
                Linker.Option.firstVariadicArg(2));
    static final MethodHandle CLOSE = link(C, "close", JAVA_INT, JAVA_INT);
    static final long PAGE_BYTES = call(link(C, "getpagesize", JAVA_INT));

    static long any(long bytes) {
      return map(0, bytes, MAP_ANONYMOUS, -1, 0);
    }

    /** Returns the mapping's address, or 0 if it was refused. */
    static long map(long address, long bytes, int flags, int descriptor, long offset) {
      int allFlags = flags | MAP_PRIVATE | MAP_NORESERVE;
      long mapped = call(MMAP, address, bytes, PROT_READ_WRITE, allFlags, descriptor, offset);
      return mapped == -1 ? 0 : mapped;
    }
  }

  private static final class Windows {
    static final int MEM_COMMIT = 0x1000;
    static final int MEM_RESERVE = 0x2000;
    static final int MEM_DECOMMIT = 0x4000;
    static final int PAGE_READWRITE = 0x4;
    static final long PAGE_BYTES = 4096;

    static final SymbolLookup KERNEL = SymbolLookup.libraryLookup("kernel32", Arena.global());
    static final MethodHandle ALLOC =
        link(KERNEL, "VirtualAlloc", JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_INT, JAVA_INT);
    static final MethodHandle FREE =
        link(KERNEL, "VirtualFree", JAVA_INT, JAVA_LONG, JAVA_LONG, JAVA_INT);

    static long allocate(long address, long bytes, int type) {
      return call(ALLOC, address, bytes, type, PAGE_READWRITE);
    }
  }
}
