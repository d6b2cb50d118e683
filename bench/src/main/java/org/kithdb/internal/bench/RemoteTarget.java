package org.kithdb.internal.bench;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.kithdb.client.CallException;
import org.kithdb.client.ClientOptions;
import org.kithdb.client.ErrorCode;
import org.kithdb.client.KithClient;
import org.kithdb.error.KithException;
import org.kithdb.internal.snb.interactive.Operation;
import org.kithdb.procedure.Procedure;

/**
 * The operations of a server. Updates have a connection of their own, so that a stream's next
 * update does not queue behind a pipeline full of reads.
 */
public final class RemoteTarget implements Target, AutoCloseable {
  private static final int READS_IN_FLIGHT = 512;
  private static final int MOST_TRIES = 3;

  private final KithClient reads;
  private final KithClient updates;

  /** Connects, or throws a {@link KithException}. */
  public RemoteTarget(String url, ClientOptions options) {
    reads = connect(url, options);
    try {
      updates = connect(url, options);
    } catch (RuntimeException e) {
      reads.close();
      throw e;
    }
  }

  /** Runs an operation once, even if an answer is lost, as when a cluster's leader fails. */
  @Override
  public List<? extends Record> call(Operation operation, Record parameters) {
    Procedure<?, ?> procedure = operation.procedure();
    for (int tries = 1; ; tries++) {
      try {
        return clientFor(procedure).call(procedure.name(), parameters, procedure.row());
      } catch (CallException e) {
        if (tries > 1 && LostInserts.isRefusedAsRepeat(e)) {
          return List.of();
        }
        if (e.code() != ErrorCode.OUTCOME_UNKNOWN || tries == MOST_TRIES) {
          throw explained(e);
        }
        if (LostInserts.isStoredLike(this, parameters)) {
          return List.of();
        }
      }
    }
  }

  @Override
  public CompletableFuture<? extends List<? extends Record>> callAsync(
      Operation operation, Record parameters) {
    Procedure<?, ?> procedure = operation.procedure();
    return clientFor(procedure).callAsync(procedure.name(), parameters, procedure.row());
  }

  @Override
  public int readsInFlight() {
    return READS_IN_FLIGHT;
  }

  @Override
  public void close() {
    try (reads) {
      updates.close();
    }
  }

  private KithClient clientFor(Procedure<?, ?> procedure) {
    return procedure instanceof Procedure.Write ? updates : reads;
  }

  private static KithClient connect(String url, ClientOptions options) {
    try {
      return KithClient.connect(url, options);
    } catch (CallException e) {
      throw explained(e);
    }
  }

  private static KithException explained(CallException failure) {
    return new KithException(String.valueOf(failure.getMessage()), failure);
  }
}
