package org.kithdb.internal.bench.runner;

import static java.util.Objects.requireNonNull;

import java.util.ArrayDeque;
import java.util.Queue;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;
import org.kithdb.internal.bench.Target;
import org.kithdb.internal.bench.workload.Update;

/**
 * One update stream as it runs. The queue belongs to the {@link Dispatcher}. The other fields pass
 * with the update in flight: from the dispatcher to a worker, to the acknowledging thread, and
 * back.
 */
final class Lane implements Task {
  /** The updates that are due and not yet acknowledged, oldest first. */
  final Queue<Update> pending = new ArrayDeque<>();

  @Nullable Update current;
  long startedAt;
  long acknowledgedAt;
  @Nullable Throwable failure;

  private final BiConsumer<Object, @Nullable Throwable> onAcknowledged;

  /** The lane puts itself in {@code acknowledged} each time its update ends. */
  Lane(Queue<Lane> acknowledged) {
    onAcknowledged =
        (_, thrown) -> {
          acknowledgedAt = System.nanoTime();
          failure = thrown;
          acknowledged.add(this);
        };
  }

  @SuppressWarnings("FutureReturnValueIgnored") // The callback passes a failure on.
  void start(Target target) {
    Update update = requireNonNull(current);
    startedAt = System.nanoTime();
    try {
      target.callAsync(update.operation(), update.parameters()).whenComplete(onAcknowledged);
    } catch (RuntimeException e) {
      onAcknowledged.accept(update, e);
    }
  }
}
