package org.kithdb.internal.bench.reads;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonPropertyOrder;
import java.util.EnumMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.kithdb.internal.bench.Averages;
import org.kithdb.internal.bench.runner.Machine;
import org.kithdb.internal.snb.interactive.Operation;

/**
 * The complex reads on one thread. It is not an LDBC benchmark result.
 *
 * @param meanUs by query, the mean call of the median pass
 * @param rows by query, the rows that one pass returns
 * @param loadSeconds from the start of the load until it was durable
 * @param openSeconds how long opening the loaded database took
 * @param diskBytes all the database's files
 * @param residentBytes the querying process after its last query, if known
 * @param loadPeakResidentBytes the loading process at its largest, if known
 * @param afterUpdates what came after all of the above, if it was asked for
 * @param generatedData whether Kith's generator made the data
 * @param settings what was asked for
 * @param machine where it ran
 */
@JsonPropertyOrder("geometric_mean_us")
public record ReadsResult(
    Map<Operation, Double> meanUs,
    Map<Operation, Long> rows,
    double loadSeconds,
    double openSeconds,
    long diskBytes,
    @Nullable Long residentBytes,
    @Nullable Long loadPeakResidentBytes,
    @Nullable AfterUpdates afterUpdates,
    boolean generatedData,
    ReadSettings settings,
    Machine machine) {
  /** The geometric mean of {@link #meanUs}. */
  @JsonProperty("geometric_mean_us")
  public double geometricMeanUs() {
    return Averages.geometricMean(meanUs.values());
  }

  /**
   * A graph that has taken the whole update stream, against a fresh load of the same graph.
   *
   * @param updates how many were applied
   * @param updateSeconds from the first until the last was durable
   * @param updatedUs by query, on the updated database
   * @param reloadedUs by query, on the fresh load
   */
  public record AfterUpdates(
      int updates,
      double updateSeconds,
      Map<Operation, Double> updatedUs,
      Map<Operation, Double> reloadedUs) {
    /** By query, how many times as long the updated database takes. */
    @JsonProperty("ratio")
    public Map<Operation, Double> ratio() {
      Map<Operation, Double> ratios = new EnumMap<>(updatedUs);
      ratios.replaceAll((read, micros) -> micros / requireNonNull(reloadedUs.get(read)));
      return ratios;
    }

    /** The geometric mean of {@link #updatedUs}. */
    @JsonProperty("updated_geometric_mean_us")
    public double updatedGeometricMeanUs() {
      return Averages.geometricMean(updatedUs.values());
    }

    /** The geometric mean of {@link #reloadedUs}. */
    @JsonProperty("reloaded_geometric_mean_us")
    public double reloadedGeometricMeanUs() {
      return Averages.geometricMean(reloadedUs.values());
    }

    /** The geometric mean of {@link #ratio}. */
    @JsonProperty("overall_ratio")
    public double overallRatio() {
      return updatedGeometricMeanUs() / reloadedGeometricMeanUs();
    }
  }
}
