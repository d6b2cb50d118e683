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
import java.util.Objects;
import java.util.OptionalLong;
import org.kithdb.error.DatabaseInUseException;

/**
 * The exclusive lock on a database's folder.
 *
 * <p>POSIX drops a process's lock when it closes <em>any</em> handle on the file, so a second
 * opener in this JVM must be refused before it opens one. The claim that refuses it is a system
 * property, which unlike a static field is shared by all class loaders.
 */
final class FolderLock implements Closeable {
  /** Past the owner's id, because Windows lets nobody else read a locked byte. */
  private static final long LOCKED_BYTE = 1024;

  private static final int MAX_PID_DIGITS = 18;

  private final String claim;
  private final LocalFile file;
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
    try {
      return new FolderLock(claim, lockedFile(folder));
    } catch (IOException | RuntimeException e) {
      System.clearProperty(claim);
      throw e;
    }
  }

  private static LocalFile lockedFile(Path folder) throws IOException {
    var file = new LocalFile(folder.resolve(Disk.LOCK), CREATE, READ, WRITE);
    try {
      if (file.tryLock(LOCKED_BYTE)) {
        return file;
      }
      OptionalLong owner = liveOwner(file);
      throw inUse(folder, owner.isPresent() ? "process " + owner.getAsLong() : "another process");
    } catch (IOException | RuntimeException e) {
      file.close();
      throw e;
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
      System.clearProperty(claim);
    }
  }
}
