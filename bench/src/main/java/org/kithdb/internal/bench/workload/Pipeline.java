package org.kithdb.internal.bench.workload;

import java.util.ArrayDeque;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import org.kithdb.internal.bench.Target;

/** One thread's commits that are not yet acknowledged, so that many share each sync. */
public final class Pipeline {
  private static final int MOST_IN_FLIGHT = 4096;

  private final Queue<CompletableFuture<?>> commits = new ArrayDeque<>();

  /** Takes a commit that has started, and waits for the oldest if too many are in flight. */
  public void add(CompletableFuture<?> commit) {
    commits.add(commit);
    waitUntilAtMost(MOST_IN_FLIGHT);
  }

  /** Waits until every commit is acknowledged. */
  public void drain() {
    waitUntilAtMost(0);
  }

  /** Applies updates flat out, and waits until they are durable. */
  public static void apply(List<Update> updates, Target target) {
    var pipeline = new Pipeline();
    updates.forEach(
        update -> pipeline.add(target.callAsync(update.operation(), update.parameters())));
    pipeline.drain();
  }

  private void waitUntilAtMost(int inFlight) {
    while (commits.size() > inFlight) {
      commits.remove().join();
    }
  }
}
