package org.kithdb.internal.tx;

/**
 * A committed state of the graph.
 *
 * @param commit the number of its last commit
 * @param version the store's version that shows it
 */
public record Snapshot(long commit, long version) {}
