package org.kithdb.internal.disk;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.TRUNCATE_EXISTING;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.NotDirectoryException;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.kithdb.error.StorageException;
import org.kithdb.internal.memory.VirtualMemory;
import org.kithdb.internal.os.Platform;

/** A folder of the real file system. */
public final class LocalDisk implements Disk {
  /** Windows cannot open a folder as a file; NTFS journals its entries in order by itself. */
  private static final boolean FOLDERS_SYNC = !Platform.WINDOWS;

  private final Path folder;
  private volatile @Nullable FolderLock lock;

  /** Creates the folder, durably, if it is absent. */
  public LocalDisk(Path folder) {
    this.folder = folder;
    try {
      createDurably(folder.toAbsolutePath());
    } catch (IOException e) {
      throw FileErrors.failed("create the folder " + folder, e);
    }
  }

  public Path folder() {
    return folder;
  }

  private static void createDurably(Path folder) throws IOException {
    Path parent = folder.getParent();
    if (parent == null || Files.isDirectory(folder)) {
      return;
    }
    if (Files.exists(folder)) {
      throw new NotDirectoryException(folder.toString());
    }
    createDurably(parent);
    Files.createDirectories(folder);
    sync(parent);
  }

  private static void sync(Path folder) throws IOException {
    if (FOLDERS_SYNC) {
      try (var entries = new LocalFile(folder, READ)) {
        entries.syncWithMetadata();
      }
    }
  }

  @Override
  public DiskFile open(String name) throws IOException {
    return new LocalFile(folder.resolve(name), READ, WRITE);
  }

  @Override
  public DiskFile create(String name) throws IOException {
    return new LocalFile(folder.resolve(name), CREATE, TRUNCATE_EXISTING, READ, WRITE);
  }

  @Override
  public List<String> list() throws IOException {
    try (Stream<Path> files = Files.list(folder)) {
      return files.map(file -> file.getFileName().toString()).sorted().toList();
    } catch (UncheckedIOException e) {
      throw e.getCause();
    }
  }

  @Override
  public void rename(String from, String to) throws IOException {
    // Whether this replaces is left to the platform. On POSIX and on Windows, it does.
    Files.move(folder.resolve(from), folder.resolve(to), ATOMIC_MOVE);
  }

  @Override
  public void delete(String name) throws IOException {
    Files.deleteIfExists(folder.resolve(name));
  }

  @Override
  public void syncDirectory() throws IOException {
    sync(folder);
  }

  @Override
  public Closeable lock() {
    try {
      FolderLock acquired = FolderLock.acquire(folder, false);
      lock = acquired;
      return acquired;
    } catch (IOException e) {
      if (!Files.isWritable(folder)) {
        throw new StorageException(
            "%s cannot be written: %s. To read a database there, open it read-only."
                .formatted(folder, FileErrors.reason(e)),
            e);
      }
      throw FileErrors.failed("lock " + describe(LOCK), e);
    }
  }

  @Override
  public void announceOwner() {
    Objects.requireNonNull(lock, "The folder is not locked").announceOwner();
  }

  @Override
  public String describe(String name) {
    return folder.resolve(name).toString();
  }

  @Override
  public long bytes() {
    try {
      // File.length is 0 for a file that a checkpoint has removed since the listing.
      return list().stream().mapToLong(name -> folder.resolve(name).toFile().length()).sum();
    } catch (IOException e) {
      throw FileErrors.failed("list " + folder, e);
    }
  }

  /** The folder comes first, since the system's temporary one is often in memory. */
  @Override
  public ScratchSpace scratch() {
    return Files.isWritable(folder) ? new ScratchFolder(folder) : ScratchSpace.temporary();
  }

  @Override
  public boolean canMap() {
    return VirtualMemory.canMapFiles();
  }
}
