package org.kithdb.internal.bench.storage;

import java.util.List;
import org.kithdb.internal.bench.runner.Machine;

/**
 * What the storage benchmark found. It is not an LDBC benchmark result.
 *
 * @param figures the ratios, with their targets
 * @param spaces the sizes behind those that concern space
 * @param settings what was asked for
 * @param generatedData whether Kith's generator made the data set
 * @param machine where it ran
 */
public record StorageResult(
    List<Figure> figures,
    List<Space.Series> spaces,
    StorageSettings settings,
    boolean generatedData,
    Machine machine) {}
