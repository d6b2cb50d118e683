package org.kithdb.internal.cluster;

import java.net.InetAddress;
import java.net.URI;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import org.kithdb.Database;
import org.kithdb.internal.server.net.Listeners;
import org.kithdb.server.Server;
import org.kithdb.server.ServerOptions;

/** A member's server for clients. It comes back on the same ports when its graph is reopened. */
final class Front {
  /** Where clients reach it. */
  record Urls(String http, @Nullable String bolt) {}

  /** Completes when it first listens. */
  final CompletableFuture<Urls> urls = new CompletableFuture<>();

  private final ServerOptions options;
  private final ClusterConfig config;
  private @Nullable Server server;
  private boolean closed;

  Front(ServerOptions options, ClusterConfig config) {
    this.options = options;
    this.config = config;
  }

  synchronized void start(Database database) {
    if (closed) {
      return;
    }
    Server started = Server.start(database, options);
    server = started;
    options.port(started.address().getPort());
    started.boltUrl().ifPresent(url -> options.boltPort(URI.create(url).getPort()));
    String host = advertisedHost(started);
    urls.complete(
        new Urls(
            at(host, started.url()), started.boltUrl().map(url -> at(host, url)).orElse(null)));
  }

  /**
   * The name that the members know it by, as its certificate will, unless it does not listen there.
   */
  private String advertisedHost(Server started) {
    String chosen = config.advertisedHost();
    if (chosen != null) {
      return chosen;
    }
    InetAddress bound = started.address().getAddress();
    String known = config.self().host();
    return bound.isAnyLocalAddress() || bound.equals(Listeners.resolve(known))
        ? known
        : URI.create(started.url()).getHost();
  }

  private static String at(String host, String url) {
    URI parts = URI.create(url);
    return parts.getScheme() + "://" + host + ":" + parts.getPort();
  }

  /** Answers the calls that it has accepted, and hangs up. */
  synchronized void stop() {
    if (server != null) {
      server.close();
      server = null;
    }
  }

  /** Stops for good. */
  synchronized void close() {
    closed = true;
    stop();
  }
}
