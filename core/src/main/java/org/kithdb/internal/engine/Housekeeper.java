package org.kithdb.internal.engine;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import java.lang.System.Logger.Level;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import org.jspecify.annotations.Nullable;
import org.kithdb.error.KithException;

/** The background thread that starts checkpoints, and frees memory while no one is writing. */
final class Housekeeper implements AutoCloseable {
  private static final long TICK_MILLIS = 100;

  /** A disk that was full is not tried again at once. */
  private static final int TICKS_AFTER_FAILURE = 100;

  private final ScheduledExecutorService thread =
      Executors.newSingleThreadScheduledExecutor(
          Thread.ofPlatform().name("kith-housekeeper").daemon().factory());
  private final Writer writer;
  private final @Nullable Checkpointer checkpointer;
  private int ticksToWait;

  Housekeeper(Writer writer, @Nullable Checkpointer checkpointer) {
    this.writer = writer;
    this.checkpointer = checkpointer;
    var _ = thread.scheduleWithFixedDelay(this::tick, TICK_MILLIS, TICK_MILLIS, MILLISECONDS);
  }

  private void tick() {
    try {
      writer.reclaimIfIdle();
      ticksToWait = Math.max(0, ticksToWait - 1);
      if (checkpointer != null && ticksToWait == 0 && checkpointer.isDue()) {
        checkpointer.checkpoint();
      }
    } catch (RuntimeException | Error e) {
      ticksToWait = TICKS_AFTER_FAILURE;
      System.Logger logger = System.getLogger("org.kithdb");
      String consequence = "A checkpoint failed; every commit is still in the log. ";
      logger.log(
          Level.WARNING, consequence + e.getMessage(), e instanceof KithException ? null : e);
    }
  }

  /** Waits for a checkpoint that is under way. */
  @Override
  public void close() {
    thread.close();
  }
}
