package org.kithdb.schema;

/**
 * Ends an {@link Index} or a {@link Unique}, if there is one of this name. Snapshots from before
 * keep it.
 *
 * @param name its name
 */
public record Drop(String name) implements Declaration {}
