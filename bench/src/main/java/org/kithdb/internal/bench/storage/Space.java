package org.kithdb.internal.bench.storage;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.kithdb.Database;
import org.kithdb.Footprint;
import org.kithdb.internal.bench.ResidentMemory;

/**
 * A database's {@link Footprint}, and the size of the process.
 *
 * @param when the moment or the period
 * @param memoryBytes what counts against the memory limit
 * @param graphBytes the graph with its free space
 * @param diskBytes the files
 * @param residentBytes the whole process, or null except on Linux
 */
public record Space(
    String when, long memoryBytes, long graphBytes, long diskBytes, @Nullable Long residentBytes) {
  static final double MEBIBYTE = 1 << 20;

  /** How the space changed during one measurement. */
  public record Series(String title, List<Space> samples) {}

  static Space of(String when, Database database) {
    Footprint now = database.footprint();
    return new Space(
        when, now.memoryBytes(), now.graphBytes(), now.diskBytes(), ResidentMemory.bytes());
  }

  /** The greater of each of the database's sizes, with the rest from {@code later}. */
  Space peak(Space later) {
    return new Space(
        later.when,
        Math.max(memoryBytes, later.memoryBytes),
        Math.max(graphBytes, later.graphBytes),
        Math.max(diskBytes, later.diskBytes),
        later.residentBytes);
  }
}
