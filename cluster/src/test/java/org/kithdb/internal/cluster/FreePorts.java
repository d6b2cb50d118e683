package org.kithdb.internal.cluster;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * Ports below those that the system gives to outgoing connections, so that none is taken meanwhile.
 */
public final class FreePorts {
  private static final AtomicInteger NEXT =
      new AtomicInteger(ThreadLocalRandom.current().nextInt(12_000, 22_000));

  private FreePorts() {}

  public static int next() {
    while (true) {
      try (var probe =
          new ServerSocket(NEXT.incrementAndGet(), 0, InetAddress.getLoopbackAddress())) {
        return probe.getLocalPort();
      } catch (IOException _) {
        // It is in use.
      }
    }
  }
}
