package org.kithdb.schema;

/**
 * Declares that no two nodes of a table have equal values of a property, and an {@link Index} on
 * it. Any number of nodes may have no value. A change that would break it is refused with a {@link
 * org.kithdb.error.ConstraintException}, and so is the declaration if the nodes break it already.
 *
 * @param label the node table
 * @param property one of its properties that is not derived
 */
public record Unique(String label, String property) implements Declaration {}
