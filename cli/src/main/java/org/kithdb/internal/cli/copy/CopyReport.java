package org.kithdb.internal.cli.copy;

import java.util.List;

/**
 * What a copy did.
 *
 * @param counts those of both the source and the copy
 * @param indexes how many it created, apart from those of constraints
 * @param constraints how many it created
 * @param omissions a sentence or two for each index or constraint that it could not create
 */
public record CopyReport(Counts counts, int indexes, int constraints, List<String> omissions) {}
