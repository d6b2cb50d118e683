package org.kithdb.internal.server.spi;

import java.net.InetSocketAddress;
import java.util.Optional;

/** What {@code Server} delegates to, and documents. */
public interface RunningServer {
  InetSocketAddress address();

  String url();

  Optional<String> boltUrl();

  void close();
}
