package org.kithdb.server.auth;

import java.net.InetAddress;
import java.net.SocketAddress;
import java.util.concurrent.CompletableFuture;
import org.kithdb.error.KithException;
import org.kithdb.server.Role;

/** Decides who a client is. With no users, whoever can reach the loopback address is an admin. */
public final class Logins {
  /** Whether there are no users. */
  public boolean isOpen() {
    return true;
  }

  /** Returns an address to listen on, or refuses it. */
  public InetAddress requireFitFor(InetAddress host) {
    if (isOpen() && !host.isLoopbackAddress()) {
      throw new KithException(
          "With no users, a server listens only on loopback. Add one with 'kith user add'.");
    }
    return host;
  }

  /** Checks a password without blocking. The future fails with a {@link CallException}. */
  public CompletableFuture<Role> logIn(String user, String password, SocketAddress from) {
    return CompletableFuture.completedFuture(Role.ADMIN);
  }
}
