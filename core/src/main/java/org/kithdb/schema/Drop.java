package org.kithdb.schema;

/**
 * Ends an {@link Index} or a {@link Unique}, if there is one of this name. Snapshots from before
 * keep it. Nothing else can be dropped, so the name of a label, an edge type, a property or derived
 * data is refused.
 *
 * @param name its name
 */
public record Drop(String name) implements Declaration {}
