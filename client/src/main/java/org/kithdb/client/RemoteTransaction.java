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

  CompletableFuture<RemoteTransaction> begin(boolean writes) {
    return send(Frame.BEGIN, out -> out.writeBoolean(writes))
        .whenComplete(
            (_, failure) -> {
              if (failure instanceof CallException refusal) {
                connection.drop(refusal);
              }
            })
        .thenApply(_ -> this);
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
      request(how, _ -> {});
      pool.accept(connection);
    } catch (CallException e) {
      connection.drop(e);
      throw e;
    } finally {
      ended = true;
    }
  }
}
