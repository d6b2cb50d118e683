package org.kithdb.client;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.function.Consumer;
import org.kithdb.internal.binding.Rows;
import org.kithdb.internal.wire.Frame;

/**
 * A pool of connections to a server or a cluster, safe to share between threads.
 *
 * {@snippet :
 * try (var client = KithClient.connect("kith://localhost:7474")) {
 *   client.call("neighbours", Map.of("key", "Lyon")).maps().forEach(IO::println);
 * }
 * }
 *
 * <p>Calls are pipelined, and those in flight together may run in any order. A connection that is
 * lost is replaced for the next call; the calls that were on it fail with {@link
 * ErrorCode#OUTCOME_UNKNOWN}. In a cluster, it follows the leader, and sends a call that one member
 * has refused unrun to another.
 */
public final class KithClient extends Caller implements AutoCloseable {
  private final Dialer dialer;
  private final AtomicReferenceArray<Connection> shared;
  private final Queue<Connection> spare = new ConcurrentLinkedQueue<>();
  private final AtomicInteger turn = new AtomicInteger();

  private KithClient(String url, ClientOptions options) {
    dialer = new Dialer(url, options);
    shared = new AtomicReferenceArray<>(options.connections);
  }

  /** Connects with the default options. */
  public static KithClient connect(String url) {
    return connect(url, ClientOptions.defaults());
  }

  /**
   * Connects and logs in.
   *
   * @param url {@code kith://HOST:PORT}, or {@code kiths://} for TLS; the server's {@code http://}
   *     or {@code https://} address means the same. Further members of a cluster may follow after
   *     commas
   */
  public static KithClient connect(String url, ClientOptions options) {
    var client = new KithClient(url, options);
    try {
      await(Failover.run(client.dialer, client::connection, Connection::ready));
      return client;
    } catch (RuntimeException e) {
      client.close();
      throw e;
    }
  }

  /** The procedures that can run on the server's graph. */
  public List<RemoteProcedure> procedures() {
    return request(Frame.PROCEDURES, _ -> {}).as(RemoteProcedure.class);
  }

  /** Opens a snapshot, on a connection of its own. */
  public RemoteTransaction beginRead() {
    return begin(false);
  }

  /**
   * Opens a transaction on a connection of its own. It may overlap others, so any of its calls, and
   * its commit, may fail as {@link ErrorCode#CONFLICT}.
   */
  public RemoteTransaction beginWrite() {
    return begin(true);
  }

  /** Closes every connection, failing the calls in flight. */
  @Override
  public void close() {
    dialer.close();
  }

  @Override
  CompletableFuture<Rows> send(byte type, Consumer<ByteBuf> body) {
    if (!dialer.servers.isCluster()) {
      return connection().send(type, type == Frame.CALL, body);
    }
    // The caller may change its parameters before a second try.
    ByteBuf kept = Unpooled.buffer();
    body.accept(kept);
    return Failover.run(
        dialer,
        this::connection,
        connection ->
            connection.send(type, type == Frame.CALL, out -> out.writeBytes(kept.slice())));
  }

  @Override
  Dialer dialer() {
    return dialer;
  }

  private RemoteTransaction begin(boolean writes) {
    dialer.requireFreeToWait();
    return await(
        Failover.run(
            dialer,
            this::ownConnection,
            connection -> new RemoteTransaction(dialer, connection, spare::add).begin(writes)));
  }

  private Connection ownConnection() {
    for (Connection connection; (connection = spare.poll()) != null; ) {
      if (isUsable(connection)) {
        return connection;
      }
      connection.retire();
    }
    return dialer.dial();
  }

  private boolean isUsable(Connection connection) {
    return !connection.isLost() && connection.server.equals(dialer.servers.current());
  }

  private Connection connection() {
    int index = shared.length() == 1 ? 0 : Math.floorMod(turn.getAndIncrement(), shared.length());
    Connection connection = shared.get(index);
    return connection == null || !isUsable(connection) ? replace(index) : connection;
  }

  private synchronized Connection replace(int index) {
    Connection old = shared.get(index);
    if (old != null && isUsable(old)) {
      return old;
    }
    if (old != null) {
      old.retire();
      dialer.servers.leave(old.server);
    }
    shared.set(index, dialer.dial());
    return shared.get(index);
  }
}
