package org.kithdb.internal.bench.runner;

import java.util.List;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import org.jspecify.annotations.Nullable;
import org.kithdb.internal.bench.Target;

/**
 * Keeps several chains in flight, so that many calls share each system call. A chain's next read is
 * sent by the thread that receives the answer to the one before.
 */
final class PipelinedReads implements Reads {
  private final Target target;
  private final Tally workersTally;
  private final int chains;
  private final BlockingQueue<ShortReads> idle;

  /** Written by the threads that receive answers, under its own lock. */
  private final Tally answered;

  private volatile @Nullable FailedOperationException failure;

  PipelinedReads(Target target, Tally tally, Schedule schedule, long seed) {
    this.target = target;
    workersTally = tally;
    answered = new Tally(schedule);
    chains = target.readsInFlight();
    idle = new ArrayBlockingQueue<>(chains);
    for (int chain = 0; chain < chains; chain++) {
      idle.add(new ShortReads(seed * chains + chain));
    }
  }

  @Override
  public void start(Read complex) throws InterruptedException {
    ShortReads chain = idle.take();
    throwAnyFailure();
    send(chain, complex, true);
  }

  @Override
  public void finish() throws InterruptedException {
    for (int chain = 0; chain < chains; chain++) {
      idle.take();
    }
    throwAnyFailure();
    workersTally.add(answered);
  }

  @SuppressWarnings("FutureReturnValueIgnored") // The callback passes a failure on.
  private void send(ShortReads chain, Read read, boolean complex) {
    long start = System.nanoTime();
    try {
      target
          .callAsync(read.operation(), read.parameters())
          .whenComplete(
              (rows, thrown) -> {
                if (thrown == null) {
                  receive(chain, read, complex, start, rows);
                } else {
                  fail(chain, read, thrown);
                }
              });
    } catch (RuntimeException e) {
      fail(chain, read, e);
    }
  }

  private void receive(
      ShortReads chain, Read read, boolean complex, long start, List<? extends Record> rows) {
    Read next;
    try {
      synchronized (answered) {
        answered.record(read.operation(), start, System.nanoTime());
      }
      read.check(rows);
      next = complex ? chain.first(rows) : chain.next(rows);
    } catch (RuntimeException | Error e) {
      fail(chain, read, e);
      return;
    }
    if (next == null) {
      idle.add(chain);
    } else {
      send(chain, next, false);
    }
  }

  private void fail(ShortReads chain, Read read, Throwable cause) {
    failure = read.failed(cause);
    idle.add(chain);
  }

  private void throwAnyFailure() {
    FailedOperationException known = failure;
    if (known != null) {
      throw known;
    }
  }
}
