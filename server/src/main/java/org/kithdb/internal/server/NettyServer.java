package org.kithdb.internal.server;

import io.netty.handler.ssl.SslContext;
import io.netty.util.NetUtil;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.kithdb.Database;
import org.kithdb.error.KithException;
import org.kithdb.internal.server.auth.Logins;
import org.kithdb.internal.server.auth.UsersFile;
import org.kithdb.internal.server.bolt.Bolt;
import org.kithdb.internal.server.http.Backups;
import org.kithdb.internal.server.http.Discovery;
import org.kithdb.internal.server.http.HttpApi;
import org.kithdb.internal.server.metrics.Metrics;
import org.kithdb.internal.server.net.Listeners;
import org.kithdb.internal.server.spi.Limits;
import org.kithdb.internal.server.spi.RunningServer;
import org.kithdb.internal.server.spi.ServerConfig;
import org.kithdb.internal.server.spi.ServerProvider;
import org.kithdb.internal.server.work.Dispatcher;
import org.kithdb.internal.server.work.MemoryBudget;
import org.kithdb.internal.server.work.ProcedureSet;
import org.kithdb.internal.server.work.Service;
import org.kithdb.server.Server;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A running server: its sockets, its protocols and the service that they share. */
public final class NettyServer implements RunningServer {
  /** Found by {@link java.util.ServiceLoader}. */
  public static final class Provider implements ServerProvider {
    @Override
    public RunningServer start(Database database, ServerConfig config) {
      return new NettyServer(database, config);
    }
  }

  private static final Logger LOG = LoggerFactory.getLogger(Server.class);

  private final @Nullable SslContext tls;
  private final Service service;
  private final Listeners listeners;
  private final HttpApi http;
  private final InetSocketAddress address;

  /** HTTP answers before Bolt listens, and may ask for it. */
  private volatile @Nullable InetSocketAddress boltAddress;

  private NettyServer(Database database, ServerConfig config) {
    Limits limits = config.limits();
    UsersFile users = config.users() == null ? null : new UsersFile(config.users());
    var logins =
        new Logins(users != null ? users : database.folder().map(UsersFile::of).orElse(null));
    InetAddress host = logins.requireFitFor(Listeners.resolve(config.host()));
    tls = config.tls() == null ? null : config.tls().load();
    if (tls == null && !host.isLoopbackAddress()) {
      LOG.warn("Serving beyond loopback without TLS: passwords and data travel in the clear.");
    }
    var procedures = new ProcedureSet(database, config);
    service =
        new Service(
            database,
            procedures,
            new Dispatcher(database, limits),
            logins,
            limits,
            new MemoryBudget(limits.bufferBytes()));
    listeners = new Listeners(limits, tls);
    var backups = new Backups(database, config.backups(), users);
    http =
        new HttpApi(
            service,
            new Metrics(service, listeners::connections),
            backups,
            new Discovery(tls != null, () -> boltAddress));
    try {
      address =
          listeners.listen(
              host,
              config.port(),
              () -> new PortUnificationHandler(service, config.boltPort() != null, http::addTo));
      boltAddress = config.boltPort() == null ? null : listenForBolt(host, config.boltPort());
    } catch (RuntimeException e) {
      close();
      throw e;
    }
  }

  public Service service() {
    return service;
  }

  @Override
  public InetSocketAddress address() {
    return address;
  }

  @Override
  public String url() {
    return (tls == null ? "http://" : "https://") + NetUtil.toSocketAddressString(address);
  }

  @Override
  public Optional<String> boltUrl() {
    return Optional.ofNullable(boltAddress)
        .map(it -> (tls == null ? "bolt://" : "bolt+s://") + NetUtil.toSocketAddressString(it));
  }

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
      return listeners.listen(
          host, port, new Bolt(service, address.getPort(), tls != null)::newHandler);
    } catch (KithException e) {
      throw new KithException(
          e.getMessage() + " This is Bolt's port, which --bolt-port sets or turns off.", e);
    }
  }
}
