package org.kithdb.acid.isolation;

import java.util.ArrayDeque;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Phaser;
import java.util.concurrent.Semaphore;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.locks.LockSupport;

/** Runs clients, each on a thread of its own, and decides how they interleave. */
abstract class Pace {
  /** Lets other clients run. */
  abstract void pause();

  /** Runs the clients to their ends. A failure in one is never an {@link AssertionError}. */
  abstract void run(List<Runnable> clients);

  private static void inThreads(List<Runnable> clients) {
    CompletableFuture.allOf(
            clients.stream()
                .map(
                    client ->
                        CompletableFuture.runAsync(client, Thread.ofPlatform().daemon()::start))
                .toArray(CompletableFuture<?>[]::new))
        .join();
  }

  /** All at once, as the operating system sees fit. */
  static final class Free extends Pace {
    private static final long LONGEST_PAUSE_NANOS = 200_000;

    /** Long enough for an open writer to be parked. */
    private static final long RARE_PAUSE_NANOS = 3_000_000;

    @Override
    void pause() {
      var random = ThreadLocalRandom.current();
      LockSupport.parkNanos(
          random.nextInt(4) == 0 ? RARE_PAUSE_NANOS : random.nextLong(LONGEST_PAUSE_NANOS));
    }

    @Override
    void run(List<Runnable> clients) {
      var start = new Phaser(clients.size());
      inThreads(
          clients.stream()
              .<Runnable>map(
                  client ->
                      () -> {
                        start.arriveAndAwaitAdvance();
                        client.run();
                      })
              .toList());
    }
  }

  /** One at a time, in rotation from pause to pause, so that every run is the same. */
  static final class Lockstep extends Pace {
    /** The running client's signal comes first. Only that client touches the queue. */
    private final Queue<Semaphore> rotation = new ArrayDeque<>();

    @Override
    void pause() {
      Semaphore mine = rotation.remove();
      rotation.add(mine);
      wakeFirst();
      mine.acquireUninterruptibly();
    }

    @Override
    void run(List<Runnable> clients) {
      List<Runnable> enrolled = clients.stream().map(this::enrol).toList();
      wakeFirst();
      inThreads(enrolled);
    }

    private Runnable enrol(Runnable client) {
      var signal = new Semaphore(0);
      rotation.add(signal);
      return () -> {
        signal.acquireUninterruptibly();
        try {
          client.run();
        } finally {
          rotation.remove();
          wakeFirst();
        }
      };
    }

    private void wakeFirst() {
      if (!rotation.isEmpty()) {
        rotation.element().release();
      }
    }
  }
}
