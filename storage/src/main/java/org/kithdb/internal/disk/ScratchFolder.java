package org.kithdb.internal.disk;

import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.DELETE_ON_CLOSE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.channels.ClosedByInterruptException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.OpenOption;
import java.nio.file.Path;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Set;
import java.util.UUID;
import org.kithdb.internal.memory.VirtualMemory;

/**
 * Scratch files in a real folder. On POSIX the JDK unlinks such a file as it opens it, so nothing
 * is ever written under a name. Windows deletes it with its last handle.
 */
record ScratchFolder(Path folder) implements ScratchSpace {
  private static final Set<OpenOption> OPTIONS = Set.of(CREATE_NEW, READ, WRITE, DELETE_ON_CLOSE);
  private static final int ZEROS_AT_A_TIME = 1 << 16;

  @Override
  public DiskFile create() throws IOException {
    return new LocalFile(newPath(), OPTIONS, ownerOnly());
  }

  @Override
  public MemorySegment map(long bytes, Arena arena) throws IOException {
    boolean interrupted = false;
    try {
      while (true) {
        try {
          return mapZeros(bytes, arena);
        } catch (ClosedByInterruptException _) {
          // Only a FileChannel can map, and an interrupt closes it.
          interrupted |= Thread.interrupted();
        }
      }
    } finally {
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }

  private MemorySegment mapZeros(long bytes, Arena arena) throws IOException {
    try (var file = FileChannel.open(newPath(), OPTIONS, ownerOnly())) {
      // A store into a hole would meet a full disk as a fault, not as an exception.
      var zeros = ByteBuffer.allocate(ZEROS_AT_A_TIME);
      for (long done = 0; done < bytes; ) {
        done += file.write(zeros.clear().limit((int) Math.min(ZEROS_AT_A_TIME, bytes - done)));
      }
      return file.map(FileChannel.MapMode.READ_WRITE, 0, bytes, arena);
    }
  }

  @Override
  public void share(MemorySegment target) throws IOException {
    Path file = Files.createFile(newPath(), ownerOnly());
    try {
      VirtualMemory.shareFile(file, 0, target);
    } finally {
      Files.delete(file);
    }
  }

  @Override
  public long freeBytes() {
    return folder.toFile().getUsableSpace();
  }

  @Override
  public String describe() {
    return folder.toString();
  }

  private Path newPath() {
    return folder.resolve("kith-spill-" + UUID.randomUUID());
  }

  private FileAttribute<?>[] ownerOnly() {
    return folder.getFileSystem().supportedFileAttributeViews().contains("posix")
        ? new FileAttribute<?>[] {
          PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------"))
        }
        : new FileAttribute<?>[0];
  }
}
