package org.kithdb.acid.cluster;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.function.IORunnable;
import org.apache.commons.io.function.Uncheck;

/**
 * The proxy through which members reach each other. A cut link stays open and carries nothing, as
 * when packets are dropped, and delivers it all late if it is still open once it is healed.
 */
final class Network implements AutoCloseable {
  private record Link(MemberProcess from, MemberProcess to) {}

  private final List<MemberProcess> members;
  private final Set<Link> cut = ConcurrentHashMap.newKeySet();
  private final List<ServerSocket> listeners = new ArrayList<>();

  Network(List<MemberProcess> members) throws IOException {
    this.members = members;
    for (MemberProcess member : members) {
      var listener = new ServerSocket(member.proxyPort, 0, InetAddress.getLoopbackAddress());
      listeners.add(listener);
      inBackground(
          () -> {
            while (!listener.isClosed()) {
              Socket caller = listener.accept();
              inBackground(() -> connect(caller, member));
            }
          });
    }
  }

  /** Stops the bytes in one direction. */
  void cut(MemberProcess from, MemberProcess to) {
    cut.add(new Link(from, to));
  }

  void heal() {
    cut.clear();
  }

  private void connect(Socket caller, MemberProcess to) throws IOException {
    try (caller;
        var callee = new Socket(InetAddress.getLoopbackAddress(), to.memberPort)) {
      MemberProcess from = ownerOf(caller);
      inBackground(() -> carry(callee, caller, new Link(to, from)));
      carry(caller, callee, new Link(from, to));
    }
  }

  private void carry(Socket in, Socket out, Link link) throws IOException {
    try (out) {
      out.setTcpNoDelay(true);
      byte[] bytes = new byte[1 << 16];
      for (int count; (count = in.getInputStream().read(bytes)) > 0; ) {
        while (cut.contains(link)) {
          LockSupport.parkNanos(10_000_000);
        }
        out.getOutputStream().write(bytes, 0, count);
      }
    }
  }

  /** Every member calls from the same address, so only Linux can tell whose a connection is. */
  private MemberProcess ownerOf(Socket caller) throws IOException {
    String from = ":%04X".formatted(caller.getPort());
    String to = ":%04X".formatted(caller.getLocalPort());
    return Stream.of(Path.of("/proc/net/tcp"), Path.of("/proc/net/tcp6"))
        .filter(Files::exists)
        .flatMap(table -> Uncheck.get(() -> Files.readAllLines(table)).stream())
        .filter(line -> line.contains(from))
        .map(line -> line.strip().split(" +"))
        .filter(columns -> columns[1].endsWith(from) && columns[2].endsWith(to))
        .flatMap(columns -> members.stream().filter(member -> member.owns(columns[9])))
        .findFirst()
        .orElseThrow(() -> new IOException("The caller has hung up."));
  }

  private static void inBackground(IORunnable task) {
    Thread.ofPlatform()
        .daemon()
        .start(
            () -> {
              try {
                task.run();
              } catch (IOException _) {
                // One end has gone.
              }
            });
  }

  @Override
  public void close() {
    heal();
    listeners.forEach(IOUtils::closeQuietly);
  }
}
