package org.kithdb.bench.runner;

import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import org.kithdb.bench.Target;
import org.kithdb.error.KithException;
import org.kithdb.snb.interactive.Operation;

/** One thread's share of a phase: it runs reads to their end, and only starts updates. */
final class Worker implements Callable<Tally> {
  /** Their ids come from earlier results, so finding nothing is a fault. */
  private static final Set<Operation> MUST_FIND =
      EnumSet.of(Operation.IS1, Operation.IS4, Operation.IS5, Operation.IS6);

  private final Target target;
  private final Dispatcher dispatcher;
  private final Dispatcher.Phase phase;
  private final Tally tally;
  private final long seed;

  Worker(Target target, Dispatcher dispatcher, Dispatcher.Phase phase, long seed) {
    this.target = target;
    this.dispatcher = dispatcher;
    this.phase = phase;
    this.tally = new Tally(phase.schedule());
    this.seed = seed;
  }

  @Override
  public Tally call() throws InterruptedException {
    var shortReads = new ShortReads(this::read, seed);
    try {
      Task task;
      while ((task = dispatcher.take(phase, tally)) != null) {
        switch (task) {
          case Lane lane -> lane.start(target);
          case ComplexRead(long time, Operation operation, Record parameters) -> {
            tally.recordStart(time, System.nanoTime());
            shortReads.follow(read(operation, parameters));
          }
        }
      }
      return tally;
    } catch (RuntimeException | Error e) {
      dispatcher.abort();
      throw e;
    }
  }

  private List<? extends Record> read(Operation operation, Record parameters) {
    try {
      long start = System.nanoTime();
      List<? extends Record> rows = target.call(operation, parameters);
      tally.record(operation, start, System.nanoTime());
      if (rows.isEmpty() && MUST_FIND.contains(operation)) {
        throw new KithException("it found nothing for an id that an earlier read returned.");
      }
      return rows;
    } catch (RuntimeException e) {
      throw new FailedOperationException(operation, parameters, e);
    }
  }
}
