package org.kithdb.internal.bench.scaling;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.locks.LockSupport;
import org.kithdb.internal.bench.reads.Replay;

/** One phase of a thread that applies updates at a pace, or as fast as it can. */
final class BusyWriter {
  private final CompletableFuture<Void> begun = new CompletableFuture<>();
  private final CompletableFuture<Double> rate;
  private volatile boolean usedShare;
  private volatile boolean stopping;

  /** Returns once the writer is running. It may exceed its share of the updates, until stopped. */
  BusyWriter(Replay replay, int share, int perSecond, Executor thread) {
    rate = CompletableFuture.supplyAsync(() -> write(replay, share, perSecond), thread);
    begun.join();
  }

  /** Whether going on would take updates that later phases need. */
  boolean usedShare() {
    return usedShare;
  }

  /** Waits until all is durable, and returns the updates in a second. */
  double stop() {
    stopping = true;
    return rate.join();
  }

  private double write(Replay replay, int share, int perSecond) {
    begun.complete(null);
    long start = System.nanoTime();
    int done = 0;
    while (!stopping && replay.remaining() > 0) {
      long early = start + done * 1_000_000_000L / perSecond - System.nanoTime();
      if (early > 0) {
        LockSupport.parkNanos(early);
      }
      replay.step();
      if (++done == share) {
        usedShare = true;
      }
    }
    replay.drain();
    return done * 1e9 / (System.nanoTime() - start);
  }
}
