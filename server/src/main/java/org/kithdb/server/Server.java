package org.kithdb.server;

import io.netty.handler.ssl.SslContext;
import io.netty.util.NetUtil;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.kithdb.Database;
import org.kithdb.error.KithException;
import org.kithdb.internal.server.auth.Logins;
import org.kithdb.internal.server.auth.UsersFile;
import org.kithdb.internal.server.bolt.Bolt;
import org.kithdb.internal.server.http.Backups;
import org.kithdb.internal.server.http.HttpApi;
import org.kithdb.internal.server.metrics.Metrics;
import org.kithdb.internal.server.net.Listeners;
import org.kithdb.internal.server.net.PortUnificationHandler;
import org.kithdb.internal.server.work.MemoryBudget;
import org.kithdb.internal.server.work.Dispatcher;
import org.kithdb.internal.server.work.Limits;
import org.kithdb.internal.server.work.ProcedureSet;
import org.kithdb.internal.server.work.Service;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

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
  private static final Logger LOG = LoggerFactory.getLogger(Server.class);

  private final @Nullable SslContext tls;
  private final Service service;
  private final Listeners listeners;
  private final HttpApi http;
  private final InetSocketAddress address;
  private final @Nullable InetSocketAddress boltAddress;

  private Server(Database database, ServerOptions options) {
    Limits limits = options.limits();
    var logins =
        new Logins(
            options.users != null
                ? options.users
                : database.folder().map(UsersFile::of).orElse(null));
    InetAddress host = logins.requireFitFor(Listeners.resolve(options.host));
    tls = options.tls == null ? null : options.tls.load();
    if (tls == null && !host.isLoopbackAddress()) {
      LOG.warn("Serving beyond loopback without TLS: passwords and data travel in the clear.");
    }
    var procedures = new ProcedureSet(database, List.copyOf(options.procedures), options.plugins);
    service =
        new Service(
            database,
            procedures,
            new Dispatcher(database, limits),
            logins,
            limits,
            new MemoryBudget(limits.bufferBytes()));
    listeners = new Listeners(limits, tls);
    var backups = new Backups(database, options.backups, options.users);
    http = new HttpApi(service, new Metrics(service, listeners::connections), backups);
    try {
      address =
          listeners.listen(host, options.port, () -> new PortUnificationHandler(service, http::addTo));
      boltAddress = options.bolt ? listenForBolt(host, options.boltPortOrDefault()) : null;
    } catch (RuntimeException e) {
      close();
      throw e;
    }
  }

  /**
   * Starts to serve, to the database's users if it has any. The database stays the caller's, to be
   * closed after the server.
   */
  public static Server start(Database database, ServerOptions options) {
    return new Server(database, options);
  }

  Service service() {
    return service;
  }

  /** Where it listens. */
  public InetSocketAddress address() {
    return address;
  }

  /** What a client connects to. */
  public String url() {
    return (tls == null ? "http://" : "https://") + NetUtil.toSocketAddressString(address);
  }

  /** What a Bolt driver connects to, unless Bolt is off. */
  public Optional<String> boltUrl() {
    return Optional.ofNullable(boltAddress)
        .map(it -> (tls == null ? "bolt://" : "bolt+s://") + NetUtil.toSocketAddressString(it));
  }

  /**
   * Refuses new work, finishes and answers what it has accepted, and rolls back open transactions.
   */
  @Override
  public void close() {
    listeners.stopAccepting();
    http.close();
    service.dispatcher().close();
    listeners.close();
    service.procedures().close();
  }

  private InetSocketAddress listenForBolt(InetAddress host, int port) {
    try {
      return listeners.listen(host, port, new Bolt(service)::newHandler);
    } catch (KithException e) {
      throw new KithException(
          e.getMessage() + " This is Bolt's port, which --bolt-port sets or turns off.", e);
    }
  }
}
