package org.kithdb.internal.server.work;

import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.kithdb.ReadTx;

/**
 * Cancels the transactions that have run past their deadlines, or lost their clients. Each thread
 * posts what it is running, which costs a call far less than a timer of its own would.
 *
 * <p>It does the same for those that still wait for the turn to write.
 */
final class Watchdog implements AutoCloseable {
  private static final long TICK_MILLIS = 5;

  private record Waiter(WriteLockWaiter turn, Runnable refusal) {}

  private static final class Post {
    final Thread owner = Thread.currentThread();
    volatile @Nullable Execution watched;
  }

  private final Queue<Waiter> waiters = new ConcurrentLinkedQueue<>();
  private final Queue<Post> posts = new ConcurrentLinkedQueue<>();

  @SuppressWarnings("ThreadLocalUsage") // The threads that use it end with the server.
  private final ThreadLocal<Post> own = ThreadLocal.withInitial(this::newPost);

  private final ScheduledExecutorService timer =
      Executors.newSingleThreadScheduledExecutor(
          Thread.ofPlatform().name("kith-watchdog").daemon().factory());

  Watchdog() {
    var _ =
        timer.scheduleWithFixedDelay(this::tick, TICK_MILLIS, TICK_MILLIS, TimeUnit.MILLISECONDS);
  }

  <T> T run(Call<T> call, ReadTx tx, Execution execution) {
    Post post = own.get();
    execution.begin(tx);
    post.watched = execution;
    try {
      return call.work().body().apply(tx, execution);
    } finally {
      post.watched = null;
    }
  }

  /** Runs {@code refusal}, which must not block, if the wait is given up. */
  void watch(WriteLockWaiter turn, Runnable refusal) {
    waiters.add(new Waiter(turn, refusal));
  }

  @Override
  public void close() {
    timer.close();
  }

  private Post newPost() {
    var post = new Post();
    posts.add(post);
    return post;
  }

  private void tick() {
    cancelLateCalls();
    refuseLateWaiters();
  }

  private void refuseLateWaiters() {
    long now = System.nanoTime();
    for (Waiter waiter : waiters) {
      if (waiter.turn.giveUpIfLate(now)) {
        waiter.refusal.run();
      }
    }
    waiters.removeIf(waiter -> waiter.turn.isOver());
  }

  private void cancelLateCalls() {
    posts.removeIf(post -> !post.owner.isAlive());
    for (Post post : posts) {
      Execution watched = post.watched;
      if (watched != null) {
        watched.cancelIfLate(System.nanoTime());
      }
    }
  }
}
