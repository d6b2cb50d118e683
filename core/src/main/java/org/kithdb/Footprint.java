package org.kithdb;

/**
 * The space that a database takes.
 *
 * @param graphBytes the graph with its indexes and free space, wherever it is held
 * @param memoryBytes what counts against the memory limit: the pages that the operating system
 *     cannot drop and read again from the data file, and the history kept for open snapshots
 * @param diskBytes all the database's files
 */
public record Footprint(long graphBytes, long memoryBytes, long diskBytes) {}
