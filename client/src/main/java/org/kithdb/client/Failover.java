package org.kithdb.client;

import static java.util.concurrent.CompletableFuture.delayedExecutor;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Function;
import java.util.function.Supplier;

/** One call's search for a member that takes it. It goes on only after what has changed nothing. */
final class Failover {
  /** Several elections. */
  private static final Duration LONGEST = Duration.ofSeconds(15);

  private static final long PAUSE_MILLIS = 100;

  private final Servers servers;
  private final long deadline;
  private int tries;

  private Failover(Dialer dialer) {
    servers = dialer.servers;
    deadline = System.nanoTime() + Collections.min(List.of(dialer.timeout(), LONGEST)).toNanos();
  }

  /** Makes a request on a connection to the current server, and again if another may take it. */
  static <T> CompletableFuture<T> run(
      Dialer dialer,
      Supplier<Connection> connections,
      Function<Connection, CompletableFuture<T>> request) {
    return new Failover(dialer).attempt(connections, request);
  }

  private <T> CompletableFuture<T> attempt(
      Supplier<Connection> connections, Function<Connection, CompletableFuture<T>> request) {
    Connection connection = connections.get();
    return request
        .apply(connection)
        .exceptionallyCompose(
            failure -> {
              Throwable cause =
                  failure instanceof CompletionException ? failure.getCause() : failure;
              if (!(cause instanceof CallException refusal && movesOn(connection, refusal))) {
                return CompletableFuture.failedFuture(failure);
              }
              long pause = ++tries < servers.count() ? 0 : PAUSE_MILLIS;
              return CompletableFuture.runAsync(() -> {}, delayedExecutor(pause, MILLISECONDS))
                  .thenCompose(_ -> attempt(connections, request));
            });
  }

  private boolean movesOn(Connection connection, CallException refusal) {
    if (refusal.code() == ErrorCode.NOT_LEADER) {
      refusal.leader().ifPresent(servers::follow);
    } else if (refusal.code() == ErrorCode.UNAVAILABLE && servers.isCluster()) {
      servers.leave(connection.server);
    } else {
      return false;
    }
    return System.nanoTime() - deadline < 0;
  }
}
