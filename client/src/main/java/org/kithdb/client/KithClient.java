package org.kithdb.client;

import io.netty.buffer.ByteBuf;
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
 * A pool of connections to one server, safe to share between threads.
 *
 * {@snippet :
 * try (var client = KithClient.connect("kith://localhost:7474")) {
 *   client.call("neighbours", Map.of("key", "Lyon")).maps().forEach(IO::println);
 * }
 * }
 *
 * <p>Calls are pipelined, and those in flight together may run in any order. A connection that is
 * lost is replaced for the next call; the calls that were on it fail with {@link
 * ErrorCode#OUTCOME_UNKNOWN}.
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
   *     or {@code https://} address means the same
   */
  public static KithClient connect(String url, ClientOptions options) {
    var client = new KithClient(url, options);
    try {
      await(client.connection().ready());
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
    return connection().send(type, type == Frame.CALL, body);
  }

  @Override
  Dialer dialer() {
    return dialer;
  }

  private RemoteTransaction begin(boolean writes) {
    dialer.requireFreeToWait();
    Connection connection = spare.poll();
    while (connection != null && connection.isLost()) {
      connection = spare.poll();
    }
    var transaction =
        new RemoteTransaction(dialer, connection == null ? dialer.dial() : connection, spare::add);
    transaction.begin(writes);
    return transaction;
  }

  private Connection connection() {
    int index = shared.length() == 1 ? 0 : Math.floorMod(turn.getAndIncrement(), shared.length());
    Connection connection = shared.get(index);
    return connection == null || connection.isLost() ? replace(index) : connection;
  }

  private synchronized Connection replace(int index) {
    if (shared.get(index) == null || shared.get(index).isLost()) {
      shared.set(index, dialer.dial());
    }
    return shared.get(index);
  }
}
