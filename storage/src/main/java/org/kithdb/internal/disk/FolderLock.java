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
import org.kithdb.error.DatabaseInUseException;
import org.kithdb.internal.os.Descriptor;

/**
 * The exclusive lock on a database's folder.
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
 */
final class FolderLock implements Closeable {
  /** Past the owner's id, because Windows lets nobody else read a locked byte. */
  private static final long LOCKED_BYTE = 1024;

  private static final int MAX_PID_DIGITS = 18;

  private final String claim;
  private final LocalFile file;
  private final List<Descriptor> descriptors = new ArrayList<>();
  private boolean announced;
  private boolean released;

  private FolderLock(String claim, LocalFile file) {
    this.claim = claim;
    this.file = file;
  }

  static FolderLock acquire(Path folder) throws IOException {
    Object fileKey = Files.readAttributes(folder, BasicFileAttributes.class).fileKey();
    String claim = "kith.lock." + Objects.requireNonNullElse(fileKey, folder.toRealPath());
    if (System.getProperties().putIfAbsent(claim, folder.toString()) != null) {
      throw inUse(folder, "this process (" + ProcessHandle.current().pid() + ")");
    }
    FolderLock lock;
    try {
      lock = new FolderLock(claim, new LocalFile(folder.resolve(Disk.LOCK), CREATE, READ, WRITE));
    } catch (IOException | RuntimeException e) {
      System.clearProperty(claim);
      throw e;
    }
    try {
      if (lock.tryLock(folder)) {
        return lock;
      }
      OptionalLong owner = liveOwner(lock.file);
      throw inUse(folder, owner.isPresent() ? "process " + owner.getAsLong() : "another process");
    } catch (IOException | RuntimeException e) {
      lock.close();
      throw e;
    }
  }

  private boolean tryLock(Path folder) throws IOException {
    if (!Descriptor.supports(folder)) {
      return file.tryLock(LOCKED_BYTE);
    }
    descriptors.add(Descriptor.ofFile(folder.resolve(Disk.LOCK)));
    if (!descriptors.getLast().tryLock(LOCKED_BYTE)) {
      return false;
    }
    descriptors.add(Descriptor.ofFolder(folder));
    try {
      return descriptors.getLast().tryLock();
    } catch (IOException unsupported) {
      // Some network file systems lock only what is open for writing, which a folder cannot be.
      return true;
    }
  }

  private static OptionalLong liveOwner(LocalFile file) {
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
      file.truncate(0);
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
    try (file) {
      if (announced) {
        setOwner("");
      }
    } finally {
      descriptors.reversed().forEach(Descriptor::close);
      System.clearProperty(claim);
    }
  }
}
