package org.kithdb.schema;

/**
 * Declares an index on a node property. Lookups by value then use it, and lookups by range on
 * numbers, dates and times.
 *
 * <p>An index on a {@code STRING} property is a Chronicle Map, which needs JVM options of its own.
 * Its first use after opening builds that map, and other users of the index wait for it.
 *
 * @param label the node table
 * @param property one of its properties
 */
public record Index(String label, String property) implements Declaration {}
