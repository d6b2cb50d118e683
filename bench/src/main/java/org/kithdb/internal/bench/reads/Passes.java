package org.kithdb.internal.bench.reads;

import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import org.kithdb.internal.bench.Averages;

/** Times a list of calls as the mean call of the median pass over it, after a warm-up. */
final class Passes {
  private static final int FEWEST = 5;

  /** Results escape here, so that the compiler cannot drop the work of building them. */
  static volatile List<?> sink = List.of();

  private Passes() {}

  /** The microseconds of a call from each list. The lists take turns, and so share any noise. */
  static double[] meanMicros(List<List<Call<?>>> lists, ReadSettings settings) {
    medians(lists, settings.warmupSeconds());
    return medians(lists, settings.seconds());
  }

  private static double[] medians(List<List<Call<?>>> lists, double secondsEach) {
    var micros = Stream.generate(DoubleStream::builder).limit(lists.size()).toList();
    long deadline = System.nanoTime() + (long) (secondsEach * lists.size() * 1e9);
    for (int pass = 0; pass < FEWEST || System.nanoTime() - deadline < 0; pass++) {
      for (int i = 0; i < lists.size(); i++) {
        List<Call<?>> calls = lists.get(i);
        micros.get(i).add(nanos(calls) / 1e3 / calls.size());
      }
    }
    return micros.stream().mapToDouble(passes -> Averages.median(passes.build())).toArray();
  }

  private static long nanos(List<Call<?>> calls) {
    long start = System.nanoTime();
    for (Call<?> call : calls) {
      sink = call.run();
    }
    return System.nanoTime() - start;
  }
}
