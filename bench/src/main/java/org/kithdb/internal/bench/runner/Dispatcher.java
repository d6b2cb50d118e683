package org.kithdb.internal.bench.runner;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedTransferQueue;
import org.jspecify.annotations.Nullable;
import org.kithdb.internal.bench.workload.Update;

/**
 * Hands out a {@link Timeline} to a few workers.
 *
 * <p>An update that comes due joins its stream's {@link Lane}, and the timeline moves on. A lane's
 * oldest update starts once the one before it, and every person up to its dependency time, has been
 * acknowledged. So a waiting stream holds up nothing else, until the unacknowledged updates fill
 * the backlog. Then the timeline stops, which keeps the reads from running ahead.
 *
 * <p>When its time is up, a phase waits only for the updates in flight. A busy forum can hold
 * seconds of backlog, which passes from the warm-up to the measured phase.
 *
 * <p>The log's thread never takes this object's lock: it only queues the lane. A worker with
 * nothing to do waits on that queue holding the lock, since the others have nothing to do either.
 */
final class Dispatcher {
  static final int BACKLOG_PER_STREAM = 16;

  /** Bounds how long the end of the phase, or a failure, goes unnoticed. */
  private static final long LONGEST_WAIT = MILLISECONDS.toNanos(10);

  /**
   * A stretch of the timeline.
   *
   * @param schedule when it starts, and its pace
   * @param nanos how long operations may be started
   * @param endPosition the number of updates after which the timeline is not taken further
   */
  record Phase(Schedule schedule, long nanos, int endPosition) {}

  private final Timeline timeline;
  private final int backlogLimit;
  private final Lane[] lanes;
  private final BlockingQueue<Lane> acknowledged = new LinkedTransferQueue<>();
  private final Queue<Lane> ready = new ArrayDeque<>();
  private final List<Lane> waitingForPerson = new ArrayList<>();
  private int backlog;
  private int inFlight;
  private volatile boolean aborted;

  Dispatcher(Timeline timeline, int streams) {
    this.timeline = timeline;
    this.backlogLimit = BACKLOG_PER_STREAM * streams;
    this.lanes = new Lane[1 + streams];
    Arrays.setAll(lanes, _ -> new Lane(acknowledged));
  }

  /** Waits for the next task, or returns null at the end. Finished updates go in {@code tally}. */
  synchronized @Nullable Task take(Phase phase, Tally tally) throws InterruptedException {
    while (!aborted && !Thread.currentThread().isInterrupted()) {
      for (Lane lane = acknowledged.poll(); lane != null; lane = acknowledged.poll()) {
        settle(lane, tally);
      }
      long now = System.nanoTime();
      boolean timeUp = now - phase.schedule.start() >= phase.nanos;
      if (!timeUp && !ready.isEmpty()) {
        inFlight++;
        return ready.remove();
      }
      boolean over = timeUp || timeline.position() == phase.endPosition;
      if (over && inFlight == 0) {
        break;
      }
      long wait =
          over || backlog == backlogLimit
              ? LONGEST_WAIT
              : Math.min(LONGEST_WAIT, phase.schedule.nanosUntil(timeline.nextTime(), now));
      if (wait > 0) {
        awaitAcknowledgement(wait, tally);
      } else if (timeline.readIsNext()) {
        return timeline.takeRead();
      } else {
        admit(timeline.takeUpdate());
      }
    }
    return null;
  }

  /** Between phases, the updates that came due and were not started. */
  synchronized List<Update> backlog() {
    return Arrays.stream(lanes).flatMap(lane -> lane.pending.stream()).toList();
  }

  /** Makes {@link #take} return null from now on. */
  void abort() {
    aborted = true;
  }

  private void admit(Update update) {
    Lane lane = lanes[update.stream()];
    lane.pending.add(update);
    backlog++;
    if (lane.pending.size() == 1) {
      offer(lane);
    }
  }

  /** Readies a lane's oldest update, unless it needs a person who is not yet acknowledged. */
  private void offer(Lane lane) {
    Update update = lane.pending.element();
    Update person = lanes[Update.PERSON_STREAM].pending.peek();
    if (update.stream() != Update.PERSON_STREAM
        && person != null
        && person.time() <= update.dependencyTime()) {
      waitingForPerson.add(lane);
    } else {
      lane.current = update;
      ready.add(lane);
    }
  }

  private void awaitAcknowledgement(long nanos, Tally tally) throws InterruptedException {
    Lane lane = acknowledged.poll(nanos, NANOSECONDS);
    if (lane != null) {
      settle(lane, tally);
    }
  }

  private void settle(Lane lane, Tally tally) {
    Update update = lane.pending.element();
    if (lane.failure != null) {
      abort();
      throw new FailedOperationException(update.operation(), update.parameters(), lane.failure);
    }
    tally.record(update.operation(), lane.startedAt, lane.acknowledgedAt);
    tally.recordStart(update.time(), lane.startedAt);
    lane.pending.remove();
    backlog--;
    inFlight--;
    if (!lane.pending.isEmpty()) {
      offer(lane);
    }
    if (update.stream() == Update.PERSON_STREAM) {
      List<Lane> waiting = List.copyOf(waitingForPerson);
      waitingForPerson.clear();
      waiting.forEach(this::offer);
    }
  }
}
