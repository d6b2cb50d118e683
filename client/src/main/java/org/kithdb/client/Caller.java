package org.kithdb.client;

import io.netty.buffer.ByteBuf;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Consumer;
import org.kithdb.internal.binding.Rows;
import org.kithdb.internal.wire.Frame;
import org.kithdb.internal.wire.ValueWriter;

/**
 * Calls a server's procedures. A failure is a {@link CallException}, and no call that may have run
 * is sent again. Actions attached to a future run on the client's network thread, and must not
 * block.
 */
public abstract sealed class Caller permits KithClient, RemoteTransaction {
  Caller() {}

  abstract CompletableFuture<Rows> send(byte type, Consumer<ByteBuf> body);

  abstract Dialer dialer();

  /** Runs a procedure, and waits until any change is durable. */
  public final CallResult call(String procedure, Map<String, ?> parameters) {
    dialer().requireFreeToWait();
    return await(callAsync(procedure, parameters));
  }

  /** As {@link #call(String, Map)}, with records for the parameters and the rows. */
  public final <R extends Record> List<R> call(String procedure, Record parameters, Class<R> row) {
    dialer().requireFreeToWait();
    return await(sendCall(procedure, out -> ValueWriter.named(out, parameters))).as(row);
  }

  /** Sends a call, and returns without waiting. */
  public final CompletableFuture<CallResult> callAsync(
      String procedure, Map<String, ?> parameters) {
    return sendCall(procedure, out -> ValueWriter.named(out, parameters))
        .thenApply(CallResult::new);
  }

  /** As {@link #callAsync(String, Map)}, with records for the parameters and the rows. */
  public final <R extends Record> CompletableFuture<List<R>> callAsync(
      String procedure, Record parameters, Class<R> row) {
    return sendCall(procedure, out -> ValueWriter.named(out, parameters))
        .thenApply(rows -> rows.as(row));
  }

  private CompletableFuture<Rows> sendCall(String procedure, Consumer<ByteBuf> parameters) {
    return send(
        Frame.CALL,
        out -> {
          ValueWriter.count(out, Math.max(1, dialer().timeout().toMillis()));
          ValueWriter.string(out, procedure);
          parameters.accept(out);
        });
  }

  final Rows request(byte type, Consumer<ByteBuf> body) {
    dialer().requireFreeToWait();
    return await(send(type, body));
  }

  /** Waits through interrupts, which would leave a write's outcome unknown for no good reason. */
  static <T> T await(CompletableFuture<T> reply) {
    try {
      return reply.join();
    } catch (CompletionException e) {
      if (e.getCause() instanceof CallException failure) {
        throw new CallException(
            failure.code(), String.valueOf(failure.getMessage()), failure.leader().orElse(null));
      }
      throw e;
    }
  }
}
