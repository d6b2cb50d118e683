package org.kithdb.internal.bench.runner;

import java.util.concurrent.Callable;
import org.kithdb.internal.bench.Target;
import org.kithdb.internal.snb.interactive.Operation;

/** One thread's share of a phase: it starts the tasks that the dispatcher hands out. */
final class Worker implements Callable<Tally> {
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
    Reads reads =
        target.readsInFlight() == 1
            ? new BlockingReads(target, tally, seed)
            : new PipelinedReads(target, tally, phase.schedule(), seed);
    try {
      Task task;
      while ((task = dispatcher.take(phase, tally)) != null) {
        switch (task) {
          case Lane lane -> lane.start(target);
          case ComplexRead(long time, Operation operation, Record parameters) -> {
            tally.recordStart(time, System.nanoTime());
            reads.start(new Read(operation, parameters));
          }
        }
      }
      reads.finish();
      return tally;
    } catch (RuntimeException | Error e) {
      dispatcher.abort();
      throw e;
    }
  }
}
