package org.kithdb.internal.bench.runner;

import java.util.List;
import org.kithdb.internal.bench.Target;

/** Runs each chain to its end on the worker's thread. */
final class BlockingReads implements Reads {
  private final Target target;
  private final Tally tally;
  private final ShortReads shortReads;

  BlockingReads(Target target, Tally tally, long seed) {
    this.target = target;
    this.tally = tally;
    this.shortReads = new ShortReads(seed);
  }

  @Override
  public void start(Read complex) {
    Read next = shortReads.first(call(complex));
    while (next != null) {
      next = shortReads.next(call(next));
    }
  }

  @Override
  public void finish() {}

  private List<? extends Record> call(Read read) {
    try {
      long start = System.nanoTime();
      List<? extends Record> rows = target.call(read.operation(), read.parameters());
      tally.record(read.operation(), start, System.nanoTime());
      read.check(rows);
      return rows;
    } catch (RuntimeException e) {
      throw read.failed(e);
    }
  }
}
