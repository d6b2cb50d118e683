package org.kithdb.internal.memory;

import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static org.kithdb.internal.os.NativeFunction.libc;
import static org.kithdb.internal.os.Platform.LINUX;

import java.lang.foreign.MemorySegment;
import org.kithdb.internal.os.Descriptor;
import org.kithdb.internal.os.NativeFunction;

/** Linux and macOS, with the constants of their sys/mman.h. */
final class PosixAddressSpace implements AddressSpace {
  static final int MAP_FIXED = 0x10;

  private static final int PROT_READ = 0x1, PROT_READ_WRITE = 0x3;
  private static final int MAP_SHARED = 0x1, MAP_PRIVATE = 0x2;
  private static final int MAP_ANONYMOUS = LINUX ? 0x20 : 0x1000;
  private static final int MAP_NORESERVE = LINUX ? 0x4000 : 0x40;
  private static final int MAP_FIXED_NOREPLACE = LINUX ? 0x100000 : 0;
  private static final int MADV_DONTNEED = 4, MADV_HUGEPAGE = 14, MADV_DONTDUMP = 16;
  private static final int MS_ASYNC = 1;
  private static final int NO_FILE = -1;

  private static final NativeFunction MMAP =
      libc("mmap", JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_INT, JAVA_INT, JAVA_INT, JAVA_LONG);
  private static final NativeFunction MPROTECT =
      libc("mprotect", JAVA_INT, JAVA_LONG, JAVA_LONG, JAVA_INT);
  private static final NativeFunction MADVISE =
      libc("madvise", JAVA_INT, JAVA_LONG, JAVA_LONG, JAVA_INT);
  private static final NativeFunction MSYNC =
      libc("msync", JAVA_INT, JAVA_LONG, JAVA_LONG, JAVA_INT);
  private static final NativeFunction MUNMAP = libc("munmap", JAVA_INT, JAVA_LONG, JAVA_LONG);
  private static final long PAGE_BYTES = libc("getpagesize", JAVA_INT).call();

  /** Zeros, or a file from some offset on. */
  interface Content {
    /** Maps it, writable. Returns the address, or 0 if that was refused. */
    long map(long address, long bytes, int flags);
  }

  static final Content ZEROS =
      (address, bytes, flags) ->
          map(address, bytes, PROT_READ_WRITE, flags | MAP_PRIVATE | MAP_ANONYMOUS, NO_FILE, 0);

  @Override
  public long pageBytes() {
    return PAGE_BYTES;
  }

  /** Only writable memory counts against {@code ulimit -d} and strict overcommit. */
  @Override
  public long reserve(long bytes) {
    long address = map(0, bytes, PROT_READ, MAP_PRIVATE | MAP_ANONYMOUS, NO_FILE, 0);
    if (address != 0) {
      keepOutOfCoreDumps(address, bytes);
    }
    return address;
  }

  @Override
  public boolean commit(MemorySegment range) {
    return MPROTECT.call(range.address(), range.byteSize(), PROT_READ_WRITE) == 0;
  }

  @Override
  public boolean discard(MemorySegment range) {
    return replace(range, ZEROS);
  }

  static boolean mapFile(Descriptor file, long offset, MemorySegment target, boolean shared) {
    int sharing = shared ? MAP_SHARED : MAP_PRIVATE;
    return replace(
        target,
        (address, bytes, flags) ->
            map(address, bytes, PROT_READ_WRITE, flags | sharing, file.number(), offset));
  }

  static void dropPages(MemorySegment range) {
    MADVISE.call(range.address(), range.byteSize(), MADV_DONTNEED);
  }

  static void adviseHugePages(MemorySegment range) {
    MADVISE.call(range.address(), range.byteSize(), MADV_HUGEPAGE);
  }

  /**
   * Maps content over a range, or returns false with the range as it was.
   *
   * <p>A {@code MAP_FIXED} that fails may already have unmapped the range. So a trial elsewhere
   * first finds the lasting causes: a file that cannot be mapped, and a limit that has been
   * reached.
   */
  static boolean replace(MemorySegment range, Content content) {
    long trial = content.map(0, PAGE_BYTES, 0);
    if (trial == 0) {
      return false;
    }
    unmap(trial, PAGE_BYTES);
    long address = range.address();
    long bytes = range.byteSize();
    if (content.map(address, bytes, MAP_FIXED) == 0) {
      if (MSYNC.call(address, bytes, MS_ASYNC) == 0) {
        return false;
      }
      if (content.map(address, bytes, MAP_FIXED_NOREPLACE) != address) {
        haltAtHole(bytes);
      }
    }
    keepOutOfCoreDumps(address, bytes);
    return true;
  }

  static void unmap(long address, long bytes) {
    MUNMAP.call(address, bytes);
  }

  /** Whatever the system put in the hole next would pass for the graph, and reach a checkpoint. */
  private static void haltAtHole(long bytes) {
    System.err.printf(
        "Kith must stop: the operating system took away %,d bytes of its memory. The database's"
            + " files are intact. Raise this process's memory limits, and start it again.%n",
        bytes);
    Runtime.getRuntime().halt(1);
  }

  /** Or a crash would take minutes to walk terabytes. A new mapping does not inherit this. */
  private static void keepOutOfCoreDumps(long address, long bytes) {
    if (LINUX) {
      MADVISE.call(address, bytes, MADV_DONTDUMP);
    }
  }

  private static long map(
      long address, long bytes, int protection, int flags, int descriptor, long offset) {
    long mapped = MMAP.call(address, bytes, protection, flags | MAP_NORESERVE, descriptor, offset);
    return mapped == -1 ? 0 : mapped;
  }
}
