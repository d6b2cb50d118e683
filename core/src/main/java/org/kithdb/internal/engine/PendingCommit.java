package org.kithdb.internal.engine;

import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import org.kithdb.error.StorageException;
import org.kithdb.internal.log.Completion;

/** A transaction's outcome, held back until the log has made it, and all that it saw, durable. */
abstract class PendingCommit<T extends @Nullable Object> extends CompletableFuture<T>
    implements Completion {

  static <T extends @Nullable Object> PendingCommit<T> of(T result) {
    return new PendingCommit<T>() {
      @Override
      public void durable() {
        complete(result);
      }
    };
  }

  static <T extends @Nullable Object> PendingCommit<T> failing(Throwable thrown) {
    return new PendingCommit<T>() {
      @Override
      public void durable() {
        completeExceptionally(thrown);
      }
    };
  }

  @Override
  public final void failed(StorageException e) {
    completeExceptionally(e);
  }
}
