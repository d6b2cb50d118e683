package org.kithdb.internal.bench.bi;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What the BI benchmark measured.
 *
 * @param settings what was asked for
 * @param threads how many a read could use
 * @param loadSeconds to load and open, derived data included
 * @param batchSeconds each day's writes, from reading its files until the commit was durable
 * @param readSeconds each day's reads
 * @param meanUs a call by variant, warmed up, after the first day
 * @param geometricMeanUs of those means
 * @param oneThreadUs the same calls on one thread, if asked for
 * @param rows the result rows of the power test, by variant
 * @param powerScore null if the scale factor is unknown
 * @param throughputScore null also if there was no second day
 * @param peakResidentBytes the greater of the loading and the running process's peaks, if known
 * @param remarks how the run falls short of LDBC's rules
 */
public record BiResult(
    BiSettings settings,
    int threads,
    double loadSeconds,
    List<Double> batchSeconds,
    List<Double> readSeconds,
    Map<String, Double> meanUs,
    double geometricMeanUs,
    @Nullable Map<String, Double> oneThreadUs,
    Map<String, Integer> rows,
    @Nullable Double powerScore,
    @Nullable Double throughputScore,
    @Nullable Long peakResidentBytes,
    List<String> remarks) {}
