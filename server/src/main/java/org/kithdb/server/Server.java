package org.kithdb.server;

import java.net.InetSocketAddress;
import java.util.Optional;
import java.util.ServiceLoader;
import org.kithdb.Database;
import org.kithdb.internal.server.spi.RunningServer;
import org.kithdb.internal.server.spi.ServerProvider;

/**
 * Serves a database over RPC and HTTP, on one port, and over Bolt on another.
 *
 * {@snippet :
 * try (var db = Database.open(folder);
 *     var server = Server.start(db, new ServerOptions().port(7474))) {
 *   ...
 * }
 * }
 */
public final class Server implements AutoCloseable {
  private final RunningServer running;

  private Server(RunningServer running) {
    this.running = running;
  }

  /**
   * Starts to serve, to the database's users if it has any. The database stays the caller's, to be
   * closed after the server.
   */
  public static Server start(Database database, ServerOptions options) {
    ServerProvider provider =
        ServiceLoader.load(ServerProvider.class, Server.class.getClassLoader())
            .findFirst()
            .orElseThrow(
                () ->
                    new IllegalStateException(
                        "Kith's server is missing. Keep META-INF/services when you merge its jars."));
    return new Server(provider.start(database, options.config()));
  }

  RunningServer running() {
    return running;
  }

  /** Where it listens. */
  public InetSocketAddress address() {
    return running.address();
  }

  /** What a client connects to. */
  public String url() {
    return running.url();
  }

  /** What a Bolt driver connects to, unless Bolt is off. */
  public Optional<String> boltUrl() {
    return running.boltUrl();
  }

  /**
   * Refuses new work, finishes and answers what it has accepted, and rolls back open transactions.
   */
  @Override
  public void close() {
    running.close();
  }
}
