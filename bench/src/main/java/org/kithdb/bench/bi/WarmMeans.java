package org.kithdb.bench.bi;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toList;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.kithdb.Database;
import org.kithdb.loader.Progress;

/** Times each variant's mean call once the JVM has compiled it. */
final class WarmMeans {
  private WarmMeans() {}

  /** Microseconds by variant. */
  static Map<String, Double> measure(
      Database database, List<Request> requests, BiSettings settings, Progress progress) {
    Map<String, List<Supplier<List<? extends Record>>>> calls =
        requests.stream()
            .collect(
                groupingBy(
                    request -> request.variant().name(),
                    LinkedHashMap::new,
                    mapping(request -> request.prepare(database), toList())));
    Map<String, Double> means = new LinkedHashMap<>();
    progress.start("Timing the reads", calls.size());
    calls.forEach(
        (variant, pass) -> {
          repeat(pass, settings.warmupSeconds());
          means.put(variant, repeat(pass, settings.seconds()));
          progress.advance(1);
        });
    progress.finish();
    return means;
  }

  /** Makes whole passes, at least one, and returns the mean microseconds of a call. */
  private static double repeat(List<Supplier<List<? extends Record>>> pass, double seconds) {
    long start = System.nanoTime();
    long calls = 0;
    long nanos;
    do {
      for (Supplier<?> call : pass) {
        var _ = call.get();
      }
      calls += pass.size();
      nanos = System.nanoTime() - start;
    } while (nanos < seconds * 1e9);
    return nanos / 1e3 / calls;
  }
}
