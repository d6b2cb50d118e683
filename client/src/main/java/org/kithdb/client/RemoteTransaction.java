package org.kithdb.client;

import io.netty.buffer.ByteBuf;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.kithdb.internal.binding.Rows;
import org.kithdb.internal.wire.Frame;

/**
 * A transaction that stays open across calls, which run in the order in which they were sent. A
 * failed call, a lost connection or the server's time limit rolls it back.
 */
public final class RemoteTransaction extends Caller implements AutoCloseable {
  private final Dialer dialer;
  private final Connection connection;
  private final Consumer<Connection> pool;
  private volatile boolean ended;

  RemoteTransaction(Dialer dialer, Connection connection, Consumer<Connection> pool) {
    this.dialer = dialer;
    this.connection = connection;
    this.pool = pool;
  }

  /** Commits, and returns once that is durable. */
  public void commit() {
    end(Frame.COMMIT);
  }

  /** Rolls back, unless the transaction has ended. */
  @Override
  public void close() {
    try {
      if (!ended) {
        end(Frame.ROLLBACK);
      }
    } catch (CallException _) {
      // The connection has been dropped, which rolls back too.
    }
  }

  void begin(boolean writes) {
    dropOnFailure(Frame.BEGIN, out -> out.writeBoolean(writes));
  }

  @Override
  CompletableFuture<Rows> send(byte type, Consumer<ByteBuf> body) {
    if (ended) {
      throw new IllegalStateException("The transaction has ended.");
    }
    return connection.send(type, type == Frame.COMMIT, body);
  }

  @Override
  Dialer dialer() {
    return dialer;
  }

  private void end(byte how) {
    dialer.requireFreeToWait();
    try {
      dropOnFailure(how, _ -> {});
      pool.accept(connection);
    } finally {
      ended = true;
    }
  }

  private void dropOnFailure(byte type, Consumer<ByteBuf> body) {
    try {
      request(type, body);
    } catch (CallException e) {
      connection.drop(e);
      throw e;
    }
  }
}
