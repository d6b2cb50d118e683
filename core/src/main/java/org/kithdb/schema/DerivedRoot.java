package org.kithdb.schema;

/**
 * Declares an {@code INT} property that holds the row of the root of each node's tree, kept up to
 * date by every transaction. A node with no parent is its own root. An edge that would close a
 * cycle is refused.
 *
 * @param label the node table
 * @param property the new property's name
 * @param parentType the single-valued edge type, within that table, that leads to the parent
 */
public record DerivedRoot(String label, String property, String parentType)
    implements Declaration {}
