package org.kithdb.schema;

/**
 * Ends an index or a constraint, if there is one of this name. Snapshots from before keep it. The
 * name of a label, an edge type, a property or derived data is refused: an {@link Alteration} ends
 * those.
 *
 * @param name its name
 */
public record Drop(String name) implements Declaration {}
