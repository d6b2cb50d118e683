package org.kithdb.internal.bench.runner;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonPropertyOrder;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.kithdb.Durability;
import org.kithdb.internal.snb.interactive.Language;
import org.kithdb.internal.snb.interactive.Operation;

/**
 * The measured phase of a run. It is not an LDBC benchmark result.
 *
 * @param seconds from the start until the last update was acknowledged
 * @param ending why it ended
 * @param onTimeShare the share of updates and complex reads that started at most a second late, or
 *     null if there was no schedule
 * @param gcPauseShare the share of the time that this JVM paused to collect garbage
 * @param language what the operations were written in
 * @param durability when the database acknowledged a commit
 * @param generatedData whether Kith's generator made the data
 * @param mixScaleFactor the scale factor whose frequencies were used
 * @param settings what was asked for
 * @param machine where the runner ran
 * @param latency by operation, for those that ran
 * @param throughput over time
 */
@JsonPropertyOrder({"ops_per_second", "operations", "mean_us"})
public record RunResult(
    double seconds,
    Ending ending,
    @Nullable Double onTimeShare,
    double gcPauseShare,
    Language language,
    Durability durability,
    boolean generatedData,
    int mixScaleFactor,
    RunSettings settings,
    Machine machine,
    Map<Operation, Latency> latency,
    List<Interval> throughput) {

  /** Why a run ended. */
  public enum Ending {
    /** The seconds asked for had passed. */
    TIME_UP,
    /** There were no more updates. */
    END_OF_STREAMS,
    /** The updates that had fitted in the heap were used up. */
    HEAP_LIMIT
  }

  /** How often an operation ran, and how long it took, to 1%: an update until acknowledged. */
  public record Latency(
      long count,
      double meanUs,
      double p50Us,
      double p90Us,
      double p99Us,
      double p999Us,
      double maxUs) {}

  /** The rate from the end of the interval before until {@code endSeconds}. */
  public record Interval(double endSeconds, double opsPerSecond) {}

  /** The operations finished in a second, on average. */
  @JsonProperty("ops_per_second")
  public double opsPerSecond() {
    return operations() / seconds;
  }

  /** The operations finished. */
  @JsonProperty("operations")
  public long operations() {
    return latency.values().stream().mapToLong(Latency::count).sum();
  }

  /** Each operation's mean latency, in microseconds. */
  @JsonProperty("mean_us")
  public Map<Operation, Double> meanUs() {
    Map<Operation, Double> means = new EnumMap<>(Operation.class);
    latency.forEach((operation, summary) -> means.put(operation, summary.meanUs()));
    return means;
  }

  /** A table of the operations, and a summary, for people. */
  public String report() {
    return TextReport.of(this);
  }
}
