package org.kithdb.internal.bench.jmh;

import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;
import java.util.Collection;
import java.util.List;
import org.openjdk.jmh.infra.BenchmarkParams;
import org.openjdk.jmh.infra.IterationParams;
import org.openjdk.jmh.profile.GCProfiler;
import org.openjdk.jmh.profile.InternalProfiler;
import org.openjdk.jmh.profile.ProfilerException;
import org.openjdk.jmh.results.AggregationPolicy;
import org.openjdk.jmh.results.IterationResult;
import org.openjdk.jmh.results.Result;
import org.openjdk.jmh.results.ScalarResult;

/**
 * JMH's gc profiler, which charges a benchmark for its fixtures too. So a benchmark that works
 * between calls, on one thread, marks each call, and then only those count.
 */
public final class AllocationProfiler implements InternalProfiler {
  private static final ThreadMXBean THREADS =
      ManagementFactory.getPlatformMXBean(ThreadMXBean.class);

  private static long markedBytes;
  private static long markedCalls;

  private final GCProfiler gc;

  /** Called by JMH. */
  public AllocationProfiler() throws ProfilerException {
    gc = new GCProfiler("");
  }

  static void beginCall() {
    markedBytes -= THREADS.getCurrentThreadAllocatedBytes();
  }

  static void endCall() {
    markedBytes += THREADS.getCurrentThreadAllocatedBytes();
    markedCalls++;
  }

  @Override
  public String getDescription() {
    return "Allocation per call";
  }

  @Override
  public void beforeIteration(BenchmarkParams benchmark, IterationParams iteration) {
    forgetMarks();
    gc.beforeIteration(benchmark, iteration);
  }

  @Override
  @SuppressWarnings("rawtypes")
  public Collection<? extends Result> afterIteration(
      BenchmarkParams benchmark, IterationParams iteration, IterationResult result) {
    Collection<? extends Result> all = gc.afterIteration(benchmark, iteration, result);
    if (markedCalls == 0) {
      return all;
    }
    double perCall = (double) markedBytes / markedCalls;
    return List.of(new ScalarResult("gc.alloc.rate.norm", perCall, "B/op", AggregationPolicy.AVG));
  }

  private static void forgetMarks() {
    markedBytes = 0;
    markedCalls = 0;
  }
}
