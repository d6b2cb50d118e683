package org.kithdb.acid.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.kithdb.acid.crash.ChildJvm;
import org.kithdb.internal.cluster.FreePorts;

/** One member's process, and what can befall it. */
final class MemberProcess {

  final String name;
  final Path folder;
  final int proxyPort = FreePorts.next();
  final int memberPort = FreePorts.next();
  final int httpPort = FreePorts.next();
  final int boltPort = FreePorts.next();

  private volatile Process process;
  private boolean mayStop;

  MemberProcess(String name, Path folder) {
    this.name = name;
    this.folder = folder;
  }

  String address() {
    return "localhost:" + proxyPort;
  }

  boolean isRunning() {
    return process != null && process.isAlive();
  }

  /** Starts it unless it runs. It must have had a reason to stop. */
  void revive(String members, boolean acknowledgesEarly) throws IOException {
    if (isRunning()) {
      return;
    }
    if (process != null && !mayStop) {
      throw new AssertionError(
          "%s exited with %d: %s"
              .formatted(name, process.exitValue(), process.inputReader().readLine()));
    }
    mayStop = false;
    process =
        ChildJvm.start(
            MemberVictim.class,
            folder,
            name,
            members,
            memberPort,
            httpPort,
            boltPort,
            acknowledgesEarly);
  }

  void kill() {
    mayStop = true;
    if (process != null) {
      process.destroyForcibly().onExit().join();
    }
  }

  void pause() throws IOException {
    run("bash", "-c", "kill -STOP " + process.pid());
  }

  void resume() throws IOException {
    run("bash", "-c", "kill -CONT " + process.pid());
  }

  /**
   * Makes the system refuse each write past this offset of a file, and cut short one that spans it.
   */
  void fillDisk(long bytes) throws IOException {
    mayStop = true;
    run("prlimit", "--pid=" + process.pid(), "--fsize=" + bytes + ":");
  }

  void freeDisk() throws IOException {
    run("prlimit", "--pid=" + process.pid(), "--fsize=unlimited:");
  }

  private void run(String... command) throws IOException {
    int status = new ProcessBuilder(command).start().onExit().join().exitValue();
    assertThat(status == 0 || mayStop || !process.isAlive())
        .as("%s succeeds", List.of(command))
        .isTrue();
  }

  /** Whether it has the socket with this inode open. */
  boolean owns(String inode) {
    Path socket = Path.of("socket:[" + inode + "]");
    try (Stream<Path> open =
        Files.list(Path.of("/proc/" + (process == null ? 0 : process.pid()), "fd"))) {
      return open.anyMatch(descriptor -> leadsTo(descriptor, socket));
    } catch (IOException | UncheckedIOException _) {
      return false;
    }
  }

  private static boolean leadsTo(Path link, Path target) {
    try {
      return Files.readSymbolicLink(link).equals(target);
    } catch (IOException _) {
      return false;
    }
  }
}
