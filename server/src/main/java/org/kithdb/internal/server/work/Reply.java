package org.kithdb.internal.server.work;

import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import org.kithdb.client.CallException;

/**
 * Takes the outcome of a call, on any thread.
 *
 * @param <T> the result
 */
@FunctionalInterface
public interface Reply<T> {
  /** Exactly one argument is null. */
  void accept(@Nullable T result, @Nullable CallException failure);

  /** Completes a future. */
  static <T> Reply<T> to(CompletableFuture<T> future) {
    return (result, failure) -> {
      if (failure == null) {
        future.complete(Objects.requireNonNull(result));
      } else {
        future.completeExceptionally(failure);
      }
    };
  }

  /** Takes a failure of any kind. */
  default void fail(Throwable failure) {
    accept(null, Failures.explain(failure));
  }

  /** Takes the outcome of a future. */
  default void complete(@Nullable T result, @Nullable Throwable failure) {
    accept(result, failure == null ? null : Failures.explain(failure));
  }
}
