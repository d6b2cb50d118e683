package org.kithdb.internal.bench.runner;

import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import org.kithdb.internal.bench.workload.Mix;
import org.kithdb.internal.bench.workload.Update;
import org.kithdb.internal.snb.interactive.Operation;

/**
 * The updates and the complex reads, merged in simulated time. Taking them in this order keeps the
 * mix's proportions at any speed. Not thread-safe.
 */
final class Timeline {
  /** One complex read, recurring at a fixed period and cycling through its parameters. */
  private static final class Series {
    final Operation operation;
    final List<Record> parameters;
    final long period;
    long time;
    int row;

    Series(Operation operation, List<Record> parameters, long start, long period) {
      this.operation = operation;
      this.parameters = parameters;
      this.period = period;
      this.time = start + period;
    }
  }

  private final List<Update> updates;
  private final PriorityQueue<Series> reads =
      new PriorityQueue<>(Comparator.comparingLong(series -> series.time));
  private int position;

  Timeline(
      List<Update> updates, Map<Operation, List<Record>> parameters, Mix mix, long interleave) {
    this.updates = updates;
    long start = updates.getFirst().time();
    parameters.forEach(
        (read, rows) -> reads.add(new Series(read, rows, start, mix.frequency(read) * interleave)));
  }

  /** The number of updates taken. The methods below need there to be another. */
  int position() {
    return position;
  }

  long nextTime() {
    return readIsNext() ? reads.element().time : updates.get(position).time();
  }

  boolean readIsNext() {
    return !reads.isEmpty() && reads.element().time < updates.get(position).time();
  }

  Update takeUpdate() {
    return updates.get(position++);
  }

  ComplexRead takeRead() {
    Series series = reads.remove();
    var read = new ComplexRead(series.time, series.operation, series.parameters.get(series.row));
    series.time += series.period;
    series.row = (series.row + 1) % series.parameters.size();
    reads.add(series);
    return read;
  }
}
