package org.kithdb.internal.server.bolt;

import io.netty.buffer.ByteBuf;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.kithdb.client.CallException;
import org.kithdb.internal.server.work.MemoryBudget;
import org.kithdb.internal.server.work.ResultBuffers;

/**
 * A statement's records, on their way from its thread to the event loop. The statement waits while
 * a window of them is unread, and the loop while there are too few to be worth sending.
 *
 * <p>No record is offered before the statement has ended, unless it <i>streams</i>: it only reads,
 * and will not start again.
 */
final class Result {
  /** How long a slow statement's records wait for others to travel with. */
  private static final long LINGER_MILLIS = 50;

  private final RecordQueue records;
  private List<String> columns = List.of();
  private boolean streams;
  private @Nullable Response summary;
  private @Nullable CallException failure;

  /** What the statement waits for. */
  private @Nullable CompletableFuture<Void> room;

  /** What the loop waits for: {@link #wanted} records, a batch of them, or the end. */
  private @Nullable CompletableFuture<Void> supply;

  private long wanted;
  private boolean delivered;
  private volatile boolean discarded;
  private volatile boolean closed;

  Result(MemoryBudget budget) {
    records = new RecordQueue(budget);
  }

  // For the statement's thread.

  /** Returns false if the statement should wait for {@link #room} before its next record. */
  synchronized boolean add(
      List<String> names, ByteBuf record, boolean mayLeave, ResultBuffers buffers) {
    columns = names;
    streams = mayLeave;
    if (!discarded) {
      records.add(record, buffers);
    }
    wakeLoop();
    return !records.isFull();
  }

  /** Lets the records leave, and tells when the client has taken enough of them. */
  synchronized CompletableFuture<Void> room() {
    var next = new CompletableFuture<Void>();
    room = next;
    streams = true;
    wakeStatement();
    wakeLoop();
    return next;
  }

  /** Follows the last record. Throws if the server has no room for the records. */
  synchronized void complete(List<String> names, ResultBuffers buffers) {
    columns = names;
    records.seal(buffers);
  }

  /** Forgets a try that has failed, unless its records may have begun to leave. */
  synchronized void abort() {
    if (!streams) {
      records.clear();
    }
  }

  /** Takes the statement's outcome, once any commit of its own is durable. */
  synchronized void end(@Nullable Response success, @Nullable CallException reason) {
    summary = success;
    failure = reason;
    wakeLoop();
  }

  boolean isDiscarded() {
    return discarded;
  }

  boolean isClosed() {
    return closed;
  }

  // For the event loop.

  /**
   * Tells when to {@link #take} records, of which the client wants this many. The future completes
   * on the loop.
   */
  synchronized CompletableFuture<Void> supply(long count, ScheduledExecutorService loop) {
    var next = new CompletableFuture<Void>();
    supply = next;
    wanted = count;
    wakeLoop();
    if (next.isDone()) {
      return next;
    }
    Future<?> timer =
        loop.scheduleWithFixedDelay(
            this::stopLingering, LINGER_MILLIS, LINGER_MILLIS, TimeUnit.MILLISECONDS);
    return next.whenCompleteAsync((_, _) -> timer.cancel(false), loop);
  }

  /** The columns' names, or the failure of a statement that has ended with one. */
  synchronized List<String> columns() {
    if (failure != null) {
      throw failure;
    }
    return columns;
  }

  /** Takes some records, if there are any. After the last of a statement that failed, it throws. */
  synchronized RecordQueue.Taken take(long most) {
    if (failure != null && records.count() == 0) {
      throw failure;
    }
    RecordQueue.Taken taken = records.take(most);
    wakeStatement();
    return taken;
  }

  /** Takes the summary, if the statement has succeeded and all its records have been taken. */
  synchronized @Nullable Response takeSummary() {
    delivered = summary != null && records.count() == 0;
    return delivered ? summary : null;
  }

  synchronized boolean isDelivered() {
    return delivered;
  }

  /** Lets the statement run to its end without its client, since another waits for it. */
  synchronized void finishUnread() {
    records.overflowToDisk();
    wakeStatement();
  }

  /** Drops the records, and those that are yet to come. */
  synchronized void discard() {
    discarded = true;
    records.clear();
    wakeStatement();
  }

  /** As {@link #discard}, and has the statement cancelled if it is running. */
  void close() {
    closed = true;
    discard();
  }

  private synchronized void stopLingering() {
    wanted = 1;
    wakeLoop();
  }

  private void wakeStatement() {
    CompletableFuture<Void> waiting = room;
    if (waiting != null && records.hasRoom()) {
      room = null;
      waiting.complete(null);
    }
  }

  private void wakeLoop() {
    CompletableFuture<Void> waiting = supply;
    if (waiting != null && (summary != null || failure != null || hasEnough())) {
      supply = null;
      waiting.complete(null);
    }
  }

  private boolean hasEnough() {
    return streams && (records.count() >= wanted || records.bytes() >= RecordQueue.BATCH_BYTES);
  }
}
