package org.kithdb.internal.bench.reads;

import org.kithdb.internal.snb.Indexing;
import org.kithdb.internal.snb.interactive.Language;

/**
 * How to time the reads.
 *
 * @param rows the most parameter rows in a pass
 * @param warmupSeconds how long to run each query before measuring it
 * @param seconds how long to measure each query
 * @param preload as in {@link org.kithdb.Options#withPreload}
 * @param afterUpdates whether to go on to compare an updated graph with a fresh load of it
 * @param language what the operations are written in
 * @param indexing what the database declares
 */
public record ReadSettings(
    int rows,
    double warmupSeconds,
    double seconds,
    boolean preload,
    boolean afterUpdates,
    Language language,
    Indexing indexing) {}
