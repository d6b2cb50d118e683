package org.kithdb.internal.os;

import static java.lang.foreign.Linker.Option.firstVariadicArg;
import static java.lang.foreign.ValueLayout.ADDRESS;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static java.lang.foreign.ValueLayout.JAVA_SHORT;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.kithdb.internal.os.NativeFunction.libc;
import static org.kithdb.internal.os.Platform.LINUX;

import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.MemorySegment;
import java.net.URLDecoder;
import java.nio.file.FileSystemException;
import java.nio.file.FileSystems;
import java.nio.file.Path;
import org.kithdb.internal.os.NativeFunction.Result;

/**
 * An open file of 64-bit Linux or macOS, for one thread at a time. Its locks belong to it and not
 * to the process, so closing another handle on the same file leaves them in place. A program that
 * this process starts does not inherit it.
 */
public final class Descriptor implements AutoCloseable {
  private static final int O_RDONLY = 0, O_RDWR = 2, O_CLOEXEC = LINUX ? 0x80000 : 0x1000000;
  private static final int LOCK_SH = 1, LOCK_EX = 2, LOCK_NB = 4, LOCK_UN = 8;
  private static final int F_OFD_SETLK = 37;
  private static final short F_RDLCK = 0, F_WRLCK = 1, F_UNLCK = 2;
  private static final int EACCES = 13, EWOULDBLOCK = LINUX ? 11 : 35;

  /** Linux's {@code struct flock}. */
  private static final long L_TYPE = 0, L_START = 8, L_LEN = 16, FLOCK_BYTES = 32;

  /** Linux's {@code struct statfs}. */
  private static final long F_TYPE = 0, STATFS_BYTES = 120, TMPFS_MAGIC = 0x01021994;

  private static final NativeFunction OPEN =
      libc("open", FunctionDescriptor.of(JAVA_INT, ADDRESS, JAVA_INT), firstVariadicArg(2));
  private static final NativeFunction FCNTL =
      libc(
          "fcntl",
          FunctionDescriptor.of(JAVA_INT, JAVA_INT, JAVA_INT, ADDRESS),
          firstVariadicArg(2));
  private static final NativeFunction CLOSE = libc("close", JAVA_INT, JAVA_INT);
  private static final NativeFunction FLOCK = libc("flock", JAVA_INT, JAVA_INT, JAVA_INT);
  private static final NativeFunction FSTATFS = libc("fstatfs", JAVA_INT, JAVA_INT, ADDRESS);
  private static final NativeFunction FALLOCATE =
      libc("posix_fallocate", JAVA_INT, JAVA_INT, JAVA_LONG, JAVA_LONG);
  private static final NativeFunction STRERROR = libc("strerror", JAVA_LONG, JAVA_INT);

  private final Path path;
  private final int number;

  /** Closing alone leaves a lock with any child process that has forked and not yet started. */
  private Runnable unlock = () -> {};

  private Descriptor(Path path, int access) throws IOException {
    this.path = path;
    // Only a path's URI gives its very bytes, whatever the locale's encoding.
    String bytes = URLDecoder.decode(path.toUri().getRawPath().replace("+", "%2B"), ISO_8859_1);
    try (Arena arena = Arena.ofConfined()) {
      Result opened = OPEN.attempt(arena.allocateFrom(bytes, ISO_8859_1), access | O_CLOEXEC);
      if (opened.value() < 0) {
        throw failure(opened);
      }
      number = (int) opened.value();
    }
  }

  /** Whether a path can have a descriptor at all. */
  public static boolean supports(Path path) {
    return !Platform.WINDOWS && path.getFileSystem().equals(FileSystems.getDefault());
  }

  public static Descriptor forWriting(Path file) throws IOException {
    return new Descriptor(file, O_RDWR);
  }

  public static Descriptor forReading(Path fileOrFolder) throws IOException {
    return new Descriptor(fileOrFolder, O_RDONLY);
  }

  public int number() {
    return number;
  }

  /** Locks the whole file or folder until this is closed; false if another holds it. */
  public boolean tryLock(boolean shared) throws IOException {
    unlock = () -> FLOCK.call(number, LOCK_UN);
    return isGranted(FLOCK.attempt(number, (shared ? LOCK_SH : LOCK_EX) | LOCK_NB));
  }

  /**
   * Locks at least one byte until this is closed, also against {@code FileChannel}'s locks; false
   * if another holds it. Those conflict with {@code flock} on macOS, but not on Linux.
   */
  public boolean tryLock(long offset, boolean shared) throws IOException {
    if (!LINUX) {
      return tryLock(shared);
    }
    unlock = () -> setLock(F_UNLCK, offset);
    return isGranted(setLock(shared ? F_RDLCK : F_WRLCK, offset));
  }

  private Result setLock(short type, long offset) {
    try (Arena arena = Arena.ofConfined()) {
      MemorySegment lock = arena.allocate(FLOCK_BYTES, Long.BYTES);
      lock.set(JAVA_SHORT, L_TYPE, type);
      lock.set(JAVA_LONG, L_START, offset);
      lock.set(JAVA_LONG, L_LEN, 1);
      return FCNTL.attempt(number, F_OFD_SETLK, lock);
    }
  }

  private boolean isGranted(Result lock) throws IOException {
    if (lock.value() != 0 && lock.errno() != EWOULDBLOCK && lock.errno() != EACCES) {
      throw failure(lock);
    }
    return lock.value() == 0;
  }

  public boolean isOnTmpfs() {
    try (Arena arena = Arena.ofConfined()) {
      MemorySegment status = arena.allocate(STATFS_BYTES, Long.BYTES);
      return LINUX
          && FSTATFS.call(number, status) == 0
          && status.get(JAVA_LONG, F_TYPE) == TMPFS_MAGIC;
    }
  }

  /** Gives space to the holes in a range; false if there is not enough. Only on Linux. */
  public boolean allocate(long offset, long bytes) {
    return FALLOCATE.call(number, offset, bytes) == 0;
  }

  private IOException failure(Result result) {
    MemorySegment text = MemorySegment.ofAddress(STRERROR.call(result.errno()));
    return new FileSystemException(
        path.toString(), null, text.reinterpret(Integer.MAX_VALUE).getString(0));
  }

  @Override
  public void close() {
    unlock.run();
    CLOSE.call(number);
  }
}
