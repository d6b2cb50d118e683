package org.kithdb.schema;

/**
 * Declares an index on a node property, which {@link org.kithdb.ReadTx#findAll} then uses. The
 * first use of a text index after opening builds its Chronicle Map, and other users of that index
 * wait for it.
 *
 * @param label the node table
 * @param property one of its {@code STRING} properties
 */
public record Index(String label, String property) implements Declaration {}
