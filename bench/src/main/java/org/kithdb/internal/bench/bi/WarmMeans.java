package org.kithdb.internal.bench.bi;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.kithdb.Database;
import org.kithdb.internal.snb.interactive.Language;
import org.kithdb.loader.Progress;

/** Each variant's mean call, in microseconds, once the JVM has compiled it. */
record WarmMeans(Map<String, Double> allThreads, Map<String, Double> oneThread) {
  static WarmMeans measure(
      Database database, List<Request> requests, BiSettings settings, Progress progress) {
    Map<String, List<Request>> byVariant =
        requests.stream()
            .collect(
                Collectors.groupingBy(
                    request -> request.variant().name(), LinkedHashMap::new, Collectors.toList()));
    Language language = settings.language();
    var means = new WarmMeans(new LinkedHashMap<>(), new LinkedHashMap<>());
    progress.start("Timing the reads", byVariant.size());
    byVariant.forEach(
        (variant, calls) -> {
          List<Pass> passes = new ArrayList<>();
          passes.add(
              new Pass(calls.stream().map(call -> call.prepare(database, language)).toList()));
          if (settings.scaling()) {
            passes.add(
                new Pass(
                    calls.stream().map(call -> call.prepareAlone(database, language)).toList()));
          }
          alternate(passes, settings.warmupSeconds());
          alternate(passes, settings.seconds());
          means.allThreads.put(variant, passes.getFirst().meanMicros());
          if (settings.scaling()) {
            means.oneThread.put(variant, passes.getLast().meanMicros());
          }
          progress.advance(1);
        });
    progress.finish();
    return means;
  }

  /** Makes whole passes, at least one of each, for about that many seconds each. */
  private static void alternate(List<Pass> passes, double seconds) {
    passes.forEach(Pass::reset);
    long start = System.nanoTime();
    do {
      passes.forEach(Pass::run);
    } while (System.nanoTime() - start < seconds * 1e9 * passes.size());
  }

  /** One call for each parameter row, and the time that its runs have taken. */
  private static final class Pass {
    private final List<Supplier<List<? extends Record>>> calls;
    private long nanos;
    private long runs;

    Pass(List<Supplier<List<? extends Record>>> calls) {
      this.calls = calls;
    }

    void reset() {
      nanos = 0;
      runs = 0;
    }

    void run() {
      long start = System.nanoTime();
      for (Supplier<?> call : calls) {
        var _ = call.get();
      }
      nanos += System.nanoTime() - start;
      runs++;
    }

    double meanMicros() {
      return nanos / 1e3 / (runs * calls.size());
    }
  }
}
