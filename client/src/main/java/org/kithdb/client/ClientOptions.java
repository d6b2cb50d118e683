package org.kithdb.client;

import java.nio.file.Path;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** How a {@link KithClient} connects. Each method returns a changed copy. */
public final class ClientOptions {
  private static final ClientOptions DEFAULTS =
      new ClientOptions("", "", null, 1, Duration.ofMinutes(1));

  final String user;
  final String password;
  final @Nullable Path trusted;
  final int connections;
  final Duration timeout;

  private ClientOptions(
      String user, String password, @Nullable Path trusted, int connections, Duration timeout) {
    if (connections < 1 || !timeout.isPositive()) {
      throw new IllegalArgumentException("The connections and the timeout must be positive.");
    }
    this.user = user;
    this.password = password;
    this.trusted = trusted;
    this.connections = connections;
    this.timeout = timeout;
  }

  /** No user, one connection, and a timeout of a minute. */
  public static ClientOptions defaults() {
    return DEFAULTS;
  }

  /** Logs in as this user. */
  public ClientOptions withUser(String name, String secret) {
    return new ClientOptions(name, secret, trusted, connections, timeout);
  }

  /** Trusts only the certificates in a PEM file, in place of the JDK's authorities. */
  public ClientOptions withTrusted(Path certificates) {
    return new ClientOptions(user, password, certificates, connections, timeout);
  }

  /** Spreads the calls over this many connections. Each carries many calls at once. */
  public ClientOptions withConnections(int count) {
    return new ClientOptions(user, password, trusted, count, timeout);
  }

  /** Limits the time of each call, and of connecting. The server's own limit holds too. */
  public ClientOptions withTimeout(Duration limit) {
    return new ClientOptions(user, password, trusted, connections, limit);
  }
}
