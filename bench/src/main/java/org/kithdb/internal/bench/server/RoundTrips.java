package org.kithdb.internal.bench.server;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.util.List;
import java.util.function.Consumer;
import org.HdrHistogram.Histogram;
import org.kithdb.internal.bench.Target;

/**
 * One blocking call at a time, over RPC and to a bare echo, in alternating rounds.
 *
 * @param rpcUs the median of all short reads
 * @param echoUs the median of all echoes, whose frames have the same sizes
 * @param calls how many of each were measured
 * @param distinctReads how many different reads they went through
 */
public record RoundTrips(double rpcUs, double echoUs, long calls, int distinctReads) {
  private static final int CALLS_PER_ROUND = 500;
  private static final int SIGNIFICANT_DIGITS = 3;

  /** How many times as long as the echo a short read takes. */
  @JsonProperty("ratio")
  public double ratio() {
    return rpcUs / echoUs;
  }

  static RoundTrips measure(List<Probe> probes, Target remote, Echo echo, double seconds) {
    var rpc = new Histogram(SIGNIFICANT_DIGITS);
    var bare = new Histogram(SIGNIFICANT_DIGITS);
    long start = System.nanoTime();
    int first = 0;
    do {
      round(probes, first, rpc, probe -> remote.call(probe.operation(), probe.parameters()));
      round(probes, first, bare, probe -> echo.call(probe.requestBytes(), probe.replyBytes()));
      first = (first + CALLS_PER_ROUND) % probes.size();
    } while (System.nanoTime() - start < seconds * 1e9);
    return new RoundTrips(medianUs(rpc), medianUs(bare), rpc.getTotalCount(), probes.size());
  }

  private static void round(List<Probe> probes, int first, Histogram nanos, Consumer<Probe> call) {
    for (int i = first; i < first + CALLS_PER_ROUND; i++) {
      Probe probe = probes.get(i % probes.size());
      long start = System.nanoTime();
      call.accept(probe);
      nanos.recordValue(System.nanoTime() - start);
    }
  }

  private static double medianUs(Histogram nanos) {
    return nanos.getValueAtPercentile(50) / 1e3;
  }
}
