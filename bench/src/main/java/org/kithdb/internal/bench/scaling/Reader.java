package org.kithdb.internal.bench.scaling;

import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;
import org.kithdb.internal.bench.reads.Call;
import org.kithdb.internal.bench.reads.ComplexReads;
import org.kithdb.internal.snb.interactive.Operation;

/** Cycles through the complex reads in whole passes, so that every phase has the same mix. */
final class Reader {
  private static final ThreadMXBean THREADS = ManagementFactory.getThreadMXBean();

  /** One thread's calls in a second of the clock, and in a second of its own CPU time. */
  record Rate(double perSecond, double perCpuSecond) {}

  private final List<Call<?>> calls = new ArrayList<>();

  /** Written once a phase: a sink for each call would have two threads fight for a cache line. */
  volatile long rowsSeen;

  /** Takes a call of each read in turn, beginning {@code offset} of the way through a pass. */
  Reader(Map<Operation, List<Call<?>>> reads, double offset) {
    for (int row = 0; row < ComplexReads.DEFAULT_ROWS; row++) {
      for (List<Call<?>> read : reads.values()) {
        calls.add(read.get(row % read.size()));
      }
    }
    Collections.rotate(calls, (int) (offset * calls.size()));
  }

  /** Reads for at least one pass, and on until {@code seconds} have passed or it is enough. */
  Rate read(double seconds, BooleanSupplier enough) {
    long startCpu = THREADS.getCurrentThreadCpuTime();
    long start = System.nanoTime();
    long done = 0;
    long rows = 0;
    long nanos;
    do {
      rows += pass();
      done += calls.size();
      nanos = System.nanoTime() - start;
    } while (nanos < seconds * 1e9 && !enough.getAsBoolean());
    long cpuNanos = THREADS.getCurrentThreadCpuTime() - startCpu;
    rowsSeen = rows;
    return new Rate(done * 1e9 / nanos, done * 1e9 / cpuNanos);
  }

  Rate read(double seconds) {
    return read(seconds, () -> false);
  }

  private long pass() {
    long rows = 0;
    for (Call<?> call : calls) {
      rows += call.run().size();
    }
    return rows;
  }
}
