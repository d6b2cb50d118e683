package org.kithdb.internal.bench;

import org.jspecify.annotations.Nullable;

/**
 * What it took to make a database.
 *
 * @param seconds from the start until the load was durable
 * @param peakResidentBytes the most memory that the loading process had held by then, if known
 */
public record LoadCost(double seconds, @Nullable Long peakResidentBytes) {
  /** Runs a load in this process. */
  static LoadCost of(Runnable load) {
    return new LoadCost(Stopwatch.seconds(load), ResidentMemory.peakBytes());
  }
}
