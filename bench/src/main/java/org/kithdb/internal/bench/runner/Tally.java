package org.kithdb.internal.bench.runner;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.HdrHistogram.Histogram;
import org.kithdb.internal.bench.runner.RunResult.Interval;
import org.kithdb.internal.bench.runner.RunResult.Latency;
import org.kithdb.internal.snb.interactive.Operation;

/** What one worker has measured. Workers share nothing, and their tallies are added at the end. */
final class Tally {
  private static final int SIGNIFICANT_DIGITS = 2;
  private static final long TICK_NANOS = 100_000_000;
  private static final int MOST_INTERVALS = 600;

  private final Schedule schedule;
  private final Map<Operation, Histogram> latencies = new EnumMap<>(Operation.class);
  private long[] finishedByTick = new long[1024];
  private long scheduled;
  private long onTime;

  Tally(Schedule schedule) {
    this.schedule = schedule;
  }

  /** Counts an operation that ran between two readings of the clock. */
  void record(Operation operation, long start, long end) {
    histogram(operation).recordValue(end - start);
    countFinished((int) ((end - schedule.start()) / TICK_NANOS), 1);
  }

  /** Notes whether an operation that has a place in the schedule started on time. */
  void recordStart(long simulatedTime, long start) {
    scheduled++;
    if (schedule.isOnTime(simulatedTime, start)) {
      onTime++;
    }
  }

  void add(Tally other) {
    other.latencies.forEach((operation, histogram) -> histogram(operation).add(histogram));
    for (int tick = 0; tick < other.finishedByTick.length; tick++) {
      countFinished(tick, other.finishedByTick[tick]);
    }
    scheduled += other.scheduled;
    onTime += other.onTime;
  }

  double onTimeShare() {
    return scheduled == 0 ? 1 : (double) onTime / scheduled;
  }

  Map<Operation, Latency> latencies() {
    Map<Operation, Latency> summaries = new EnumMap<>(Operation.class);
    latencies.forEach((operation, nanos) -> summaries.put(operation, summary(nanos)));
    return summaries;
  }

  /**
   * The rate in equal intervals up to {@code elapsed} nanoseconds. The last takes the remainder.
   */
  List<Interval> throughput(long elapsed) {
    int ticks = (int) Math.max(1, elapsed / TICK_NANOS);
    int width = Math.ceilDiv(ticks, MOST_INTERVALS);
    countFinished(ticks, 0);
    List<Interval> intervals = new ArrayList<>();
    for (int from = 0; from + width <= ticks; from += width) {
      boolean last = from + 2 * width > ticks;
      long end = last ? elapsed : (from + width) * TICK_NANOS;
      long count =
          Arrays.stream(finishedByTick, from, last ? finishedByTick.length : from + width).sum();
      intervals.add(new Interval(end / 1e9, count * 1e9 / (end - from * TICK_NANOS)));
    }
    return intervals;
  }

  private Histogram histogram(Operation operation) {
    return latencies.computeIfAbsent(operation, _ -> new Histogram(SIGNIFICANT_DIGITS));
  }

  private void countFinished(int tick, long count) {
    if (tick >= finishedByTick.length) {
      finishedByTick = Arrays.copyOf(finishedByTick, 2 * tick);
    }
    finishedByTick[tick] += count;
  }

  private static Latency summary(Histogram nanos) {
    return new Latency(
        nanos.getTotalCount(),
        Math.round(nanos.getMean()) / 1e3,
        nanos.getValueAtPercentile(50) / 1e3,
        nanos.getValueAtPercentile(90) / 1e3,
        nanos.getValueAtPercentile(99) / 1e3,
        nanos.getValueAtPercentile(99.9) / 1e3,
        nanos.getMaxValue() / 1e3);
  }
}
