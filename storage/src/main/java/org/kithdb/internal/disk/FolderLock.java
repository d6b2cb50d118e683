package org.kithdb.internal.disk;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.Closeable;
import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;
import org.kithdb.error.DatabaseInUseException;
import org.kithdb.internal.os.Descriptor;

/**
 * The lock on a database's folder: a writer's exclusive one, or one that readers share.
 *
 * <p>It has three parts, and an opener needs them all:
 *
 * <ol>
 *   <li>A claim within this JVM. It is a system property, which unlike a static field is shared by
 *       all class loaders.
 *   <li>A byte of the file {@code lock}. This is the part that every release takes, and that a
 *       network file system shows to other machines.
 *   <li>The folder itself, which stays locked if that file is deleted or replaced.
 * </ol>
 *
 * The last two belong to a {@link Descriptor}, because POSIX drops the JDK's lock when the process
 * closes <em>any</em> handle on the file, as copying the folder does. Windows needs neither: its
 * locks belong to a handle.
 *
 * <p>A reader makes no file. Where there is no {@code lock}, the folder's own lock keeps writers
 * out.
 */
final class FolderLock implements Closeable {
  /** Past the owner's id, because Windows lets nobody else read a locked byte. */
  private static final long LOCKED_BYTE = 1024;

  private static final int MAX_PID_DIGITS = 18;

  private final String claim;
  private final List<Descriptor> descriptors = new ArrayList<>();
  private @Nullable LocalFile file;
  private boolean announced;
  private boolean released;

  private FolderLock(String claim) {
    this.claim = claim;
  }

  /** The name of a folder's claim, which is the same by whichever path it is reached. */
  static String claimOf(Path folder) throws IOException {
    Object fileKey = Files.readAttributes(folder, BasicFileAttributes.class).fileKey();
    return "kith.lock." + Objects.requireNonNullElse(fileKey, folder.toRealPath());
  }

  static FolderLock acquire(Path folder, boolean shared) throws IOException {
    String claim = claimOf(folder);
    if (System.getProperties().putIfAbsent(claim, folder.toString()) != null) {
      throw inUse(folder, "this process (" + ProcessHandle.current().pid() + ")");
    }
    var lock = new FolderLock(claim);
    try {
      if (lock.tryLockByte(folder.resolve(Disk.LOCK), shared)
          && lock.tryLockFolder(folder, shared)) {
        return lock;
      }
      OptionalLong owner = liveOwner(lock.file);
      throw inUse(folder, owner.isPresent() ? "process " + owner.getAsLong() : "another process");
    } catch (IOException | RuntimeException e) {
      lock.close();
      throw e;
    }
  }

  private boolean tryLockByte(Path path, boolean shared) throws IOException {
    if (shared && Files.notExists(path)) {
      return true;
    }
    file = shared ? new LocalFile(path, READ) : new LocalFile(path, CREATE, READ, WRITE);
    if (!Descriptor.supports(path)) {
      return file.tryLock(LOCKED_BYTE, shared);
    }
    descriptors.add(shared ? Descriptor.forReading(path) : Descriptor.forWriting(path));
    return descriptors.getLast().tryLock(LOCKED_BYTE, shared);
  }

  private boolean tryLockFolder(Path folder, boolean shared) throws IOException {
    if (!Descriptor.supports(folder)) {
      return true;
    }
    descriptors.add(Descriptor.forReading(folder));
    try {
      return descriptors.getLast().tryLock(shared);
    } catch (IOException unsupported) {
      // Some network file systems lock only what is open for writing, which a folder cannot be.
      return true;
    }
  }

  private static OptionalLong liveOwner(@Nullable LocalFile file) {
    if (file == null) {
      return OptionalLong.empty();
    }
    try {
      byte[] text = new byte[(int) Math.min(file.size(), MAX_PID_DIGITS)];
      file.read(0, MemorySegment.ofArray(text));
      long pid = Long.parseLong(new String(text, US_ASCII).strip());
      return ProcessHandle.of(pid).isPresent() ? OptionalLong.of(pid) : OptionalLong.empty();
    } catch (IOException | NumberFormatException notAnnounced) {
      return OptionalLong.empty();
    }
  }

  private static DatabaseInUseException inUse(Path folder, String owner) {
    return new DatabaseInUseException(
        "The database %s is in use by %s. Close it there first.".formatted(folder, owner));
  }

  synchronized void announceOwner() {
    announced = true;
    setOwner(ProcessHandle.current().pid() + "\n");
  }

  private void setOwner(String text) {
    try {
      Objects.requireNonNull(file).truncate(0);
      file.write(0, MemorySegment.ofArray(text.getBytes(US_ASCII)));
    } catch (IOException ignored) {
      // The id only improves a message: a full disk must not keep the database from opening.
    }
  }

  @Override
  public synchronized void close() throws IOException {
    if (released) {
      return;
    }
    released = true;
    try (var _ = file) {
      if (announced) {
        setOwner("");
      }
    } finally {
      descriptors.reversed().forEach(Descriptor::close);
      System.clearProperty(claim);
    }
  }
}
