package org.kithdb.internal.bench.storage;

import java.util.Set;
import org.kithdb.internal.snb.Indexing;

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
 * @param keys how many nodes the growing table gets
 * @param indexing what the database of the SNB data set declares
 */
public record StorageSettings(
    Set<Part> parts,
    int updates,
    double seconds,
    int rate,
    int rounds,
    int hubEdges,
    int deletes,
    int keys,
    Indexing indexing) {
  /** One measurement. */
  public enum Part {
    OPEN,
    RECOVERY,
    SNAPSHOT,
    CHURN,
    HUB,
    GROWTH
  }

  /** Whether any of the parts runs on an SNB data set. */
  public boolean needsData() {
    return !Set.of(Part.CHURN, Part.HUB, Part.GROWTH).containsAll(parts);
  }
}
