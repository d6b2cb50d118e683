package org.kithdb.internal.bench.runner;

import java.util.Formatter;
import java.util.Locale;

/** A result as a table and a few sentences. */
final class TextReport {
  private TextReport() {}

  static String of(RunResult result) {
    var out = new Formatter(new StringBuilder(), Locale.ROOT);
    table(result, out);
    out.format(
        "%n%,.0f operations a second: %,d in %.2f s, on %d threads and %,d update streams.%n",
        result.opsPerSecond(),
        result.operations(),
        result.seconds(),
        result.settings().threads(),
        result.settings().streams());
    conditions(result, out);
    return out.toString();
  }

  private static void table(RunResult result, Formatter out) {
    out.format(
        "%-9s %11s %11s %11s %11s %11s %11s%n",
        "operation", "count", "mean us", "p50 us", "p99 us", "p99.9 us", "max us");
    result
        .latency()
        .forEach(
            (operation, l) ->
                out.format(
                    "%-9s %,11d %,11.1f %,11.1f %,11.1f %,11.1f %,11.1f%n",
                    operation, l.count(), l.meanUs(), l.p50Us(), l.p99Us(), l.p999Us(), l.maxUs()));
  }

  private static void conditions(RunResult result, Formatter out) {
    Double onTime = result.onTimeShare();
    if (onTime != null) {
      out.format(
          "%.2f%% of updates and complex reads started on time, at a time compression ratio of %s.%n",
          100 * onTime, result.settings().timeCompressionRatio());
    }
    switch (result.ending()) {
      case TIME_UP -> {}
      case END_OF_STREAMS ->
          out.format("The run stopped early, at the end of the update streams.%n");
      case HEAP_LIMIT ->
          out.format("The run stopped early: no more updates fitted in the heap. Raise -Xmx.%n");
    }
    out.format(
        "Commits: %s.%n",
        switch (result.durability()) {
          case SYNCED -> "durable, each acknowledged after the log is synced";
          case UNSYNCED -> "NOT durable, since the log is not synced";
        });
    out.format(
        "Mix: LDBC's frequencies for SF%d%s.%n",
        result.mixScaleFactor(),
        result.mixScaleFactor() == 1 ? ", which also serve for smaller and generated data" : "");
    Machine machine = result.machine();
    out.format(
        "Machine: %d cores, %.0f GiB, %s, %s. GC pauses took %.2f%% of the time.%n",
        machine.cores(),
        machine.memoryBytes() / (double) (1 << 30),
        machine.os(),
        machine.java(),
        100 * result.gcPauseShare());
    out.format(
        "%sThis is not an LDBC benchmark result.%n",
        result.generatedData() ? "The data is from Kith's generator, not LDBC's. " : "");
  }
}
