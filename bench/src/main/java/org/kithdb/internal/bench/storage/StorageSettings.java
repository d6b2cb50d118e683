package org.kithdb.internal.bench.storage;

import java.util.Set;

/**
 * What to measure, and at what size.
 *
 * @param parts which measurements to take
 * @param updates the most updates to recover
 * @param seconds how long a snapshot is held
 * @param rate the updates in a second meanwhile, if the data set has enough
 * @param rounds the rounds of churn
 * @param hubEdges the hub's degree
 * @param deletes how many of its edges are deleted
 */
public record StorageSettings(
    Set<Part> parts, int updates, double seconds, int rate, int rounds, int hubEdges, int deletes) {
  /** One measurement. */
  public enum Part {
    OPEN,
    RECOVERY,
    SNAPSHOT,
    CHURN,
    HUB
  }

  /** Refuses a size that is out of range. */
  public StorageSettings {
    requireRange("--updates", updates, 1, 1_000_000_000);
    requireRange("--rate", rate, 1, 1_000_000);
    requireRange("--rounds", rounds, 100, 1_000_000_000);
    requireRange("--hub-edges", hubEdges, 100, 100_000_000);
    requireRange("--deletes", deletes, 10, hubEdges);
    if (!(seconds > 0 && seconds <= 3600)) {
      throw new IllegalArgumentException("--seconds must be above 0, up to 3600.");
    }
  }

  /** Whether any of the parts runs on an SNB data set. */
  public boolean needsData() {
    return !Set.of(Part.CHURN, Part.HUB).containsAll(parts);
  }

  private static void requireRange(String name, int value, int least, int most) {
    if (value < least || value > most) {
      throw new IllegalArgumentException("%s must be from %s to %s.".formatted(name, least, most));
    }
  }
}
