package org.kithdb.internal.disk;

import static java.nio.file.StandardCopyOption.REPLACE_EXISTING;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.Closeable;
import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.channels.FileChannel;
import java.nio.channels.FileLock;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.kithdb.error.DatabaseInUseException;
import org.kithdb.error.StorageException;

class LocalDiskTest {
  @TempDir Path temp;

  /** A second process, which prints how its attempt on the lock ended. */
  static final class Rival {
    public static void main(String[] args) throws IOException {
      try (Closeable _ = new LocalDisk(Path.of(args[0])).lock()) {
        System.out.println("acquired");
      } catch (DatabaseInUseException e) {
        System.out.println(e.getMessage());
      }
    }
  }

  /** A second process that locks as the first release does, through the JDK. */
  static final class ChannelRival {
    public static void main(String[] args) throws IOException {
      try (FileChannel file = FileChannel.open(Path.of(args[0], "lock"), WRITE)) {
        System.out.println(file.tryLock(1024, 1, false) == null ? "refused" : "acquired");
      }
    }
  }

  private static String rival(Path folder) throws Exception {
    return run(Rival.class, folder);
  }

  private static String run(Class<?> main, Path folder) throws Exception {
    String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
    String classPath = System.getProperty("java.class.path");
    Process process =
        new ProcessBuilder(java, "-cp", classPath, main.getName(), folder.toString()).start();
    try (var output = process.inputReader()) {
      String line = output.readLine();
      assertThat(process.waitFor()).isZero();
      return line;
    }
  }

  @Test
  void refusedOpenersLearnTheOwnerAndLeaveItsLockInPlace() throws Exception {
    Path folder = temp.resolve("db");
    var disk = new LocalDisk(folder);
    Path link = Files.createSymbolicLink(temp.resolve("link"), folder);
    try (Closeable _ = disk.lock()) {
      disk.announceOwner();
      assertThatThrownBy(new LocalDisk(folder)::lock).isInstanceOf(DatabaseInUseException.class);
      assertThatThrownBy(new LocalDisk(link)::lock).isInstanceOf(DatabaseInUseException.class);
      assertThat(disk.bytes()).isPositive();
      assertThat(rival(folder)).contains("in use by process " + ProcessHandle.current().pid());
    }
    assertThat(rival(link)).isEqualTo("acquired");
    new LocalDisk(link).lock().close();
  }

  @Test
  void ownerThatReadsItsLockFileKeepsTheLock() throws Exception {
    try (Closeable _ = new LocalDisk(temp).lock()) {
      Files.copy(temp.resolve("lock"), temp.resolve("copy"));

      assertThat(rival(temp)).contains("in use");
      assertThat(run(ChannelRival.class, temp)).isEqualTo("refused");
    }
    assertThat(run(ChannelRival.class, temp)).isEqualTo("acquired");
  }

  @Test
  void holderOfAChannelsLockKeepsOpenersOut() throws Exception {
    try (FileChannel file = FileChannel.open(temp.resolve("lock"), CREATE, WRITE);
        FileLock _ = file.lock(1024, 1, false)) {
      assertThat(rival(temp)).contains("in use");
    }
  }

  @Test
  @DisabledOnOs(OS.WINDOWS)
  void deletingOrReplacingTheLockFileLetsNobodyIn() throws Exception {
    try (Closeable _ = new LocalDisk(temp).lock()) {
      Files.delete(temp.resolve("lock"));
      assertThat(rival(temp)).contains("in use");
      Files.move(Files.createFile(temp.resolve("other")), temp.resolve("lock"), REPLACE_EXISTING);
      assertThat(rival(temp)).contains("in use");
    }
  }

  @Test
  void anotherClassLoaderIsRefusedAndLeavesTheLockInPlace() throws Exception {
    URL classes = LocalDisk.class.getProtectionDomain().getCodeSource().getLocation();
    URL errors = DatabaseInUseException.class.getProtectionDomain().getCodeSource().getLocation();
    try (Closeable _ = new LocalDisk(temp).lock();
        var loader = new URLClassLoader(new URL[] {classes, errors}, null)) {
      Class<?> twin = loader.loadClass(LocalDisk.class.getName());
      Object disk = twin.getConstructor(Path.class).newInstance(temp);

      assertThatThrownBy(() -> twin.getMethod("lock").invoke(disk))
          .cause()
          .hasMessageContaining("in use by this process");
      assertThat(rival(temp)).contains("in use");
    }
  }

  @Test
  @DisabledOnOs(OS.WINDOWS)
  void childProcessDoesNotKeepTheLock() throws Exception {
    Path folder = temp.resolve("a+b %41");
    Process child;
    try (Closeable _ = new LocalDisk(folder).lock()) {
      child = new ProcessBuilder("cat").start();
    }
    try {
      new LocalDisk(folder).lock().close();
      assertThat(child.isAlive()).isTrue();
    } finally {
      child.destroy();
    }
  }

  @Test
  void lockingChangesNothingAndADeadOwnerIsNotBlamed() throws Exception {
    Path lock = Files.writeString(temp.resolve("lock"), "2147483000\n");
    try (Closeable _ = new LocalDisk(temp).lock()) {
      assertThat(rival(temp)).contains("in use by another process");
    }
    assertThat(lock).hasContent("2147483000\n");
  }

  @Test
  void interruptedCallerGetsItsWorkDoneAndKeepsItsFlag() throws IOException {
    MemorySegment written = Bytes.allocate(3 << 20).fill((byte) 7);
    MemorySegment read = Bytes.allocate(3 << 20);
    Thread.currentThread().interrupt();
    try {
      var disk = new LocalDisk(temp.resolve("a/b"));
      try (Closeable _ = disk.lock();
          DiskFile file = disk.create("f")) {
        disk.announceOwner();
        file.write(5, written);
        file.extend(5 << 20);
        file.truncate(4 << 20);
        file.sync();
        disk.syncDirectory();
        file.read(5, read);
        assertThat(file.size()).isEqualTo(4 << 20);
      }
    } finally {
      assertThat(Thread.interrupted()).isTrue();
    }
    assertThat(read.mismatch(written)).isEqualTo(-1);
  }

  @Test
  void fileInPlaceOfTheFolderIsNamed() throws IOException {
    Path file = Files.createFile(temp.resolve("db"));

    assertThatThrownBy(() -> new LocalDisk(file))
        .isInstanceOf(StorageException.class)
        .hasMessageContaining(file + " is not a folder");
  }
}
