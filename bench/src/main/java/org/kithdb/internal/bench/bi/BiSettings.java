package org.kithdb.internal.bench.bi;

import org.jspecify.annotations.Nullable;
import org.kithdb.internal.snb.Indexing;
import org.kithdb.internal.snb.interactive.Language;

/**
 * How to run the BI benchmark.
 *
 * @param language that of the reads and the batches
 * @param indexing what the load declares
 * @param rows the most parameter rows of each variant in a batch
 * @param batches the most days to run, the power test's included
 * @param concurrent whether a throughput batch reads while it writes
 * @param scaling whether to time the reads on one thread too
 * @param warmupSeconds how long to warm each variant up before its mean is measured
 * @param seconds how long to measure each variant's mean
 * @param scaleFactor the data's, or null if unknown
 */
public record BiSettings(
    Language language,
    Indexing indexing,
    int rows,
    int batches,
    boolean concurrent,
    boolean scaling,
    double warmupSeconds,
    double seconds,
    @Nullable Double scaleFactor) {
  /** The calls of each variant in one of LDBC's batches. */
  public static final int LDBC_ROWS = 30;
}
