package org.kithdb.internal.bench.server;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.util.Locale;
import org.kithdb.internal.bench.runner.RunResult;

/**
 * What serving costs. It is not an LDBC benchmark result.
 *
 * @param roundTrips a short read against a bare echo
 * @param inProcess the mix, on a fresh database in the runner's process
 * @param loopback the same mix, through a server of another fresh database
 */
public record ServerResult(RoundTrips roundTrips, RunResult inProcess, RunResult loopback) {
  /** The share of the in-process throughput that is reached over loopback. */
  @JsonProperty("throughput_ratio")
  public double throughputRatio() {
    return loopback.opsPerSecond() / inProcess.opsPerSecond();
  }

  /** Both runs' tables, and the two ratios, for people. */
  public String report() {
    return String.format(
        Locale.ROOT,
        """
        In this process:
        %s
        Over loopback:
        %s
        Round trip: %.1f us for a short read, %.1f us for a bare echo: %.2f times (medians of %,d calls each).
        Throughput: %,.0f operations a second over loopback, %,.0f in this process: %.2f times.
        """,
        inProcess.report(),
        loopback.report(),
        roundTrips.rpcUs(),
        roundTrips.echoUs(),
        roundTrips.ratio(),
        roundTrips.calls(),
        loopback.opsPerSecond(),
        inProcess.opsPerSecond(),
        throughputRatio());
  }
}
