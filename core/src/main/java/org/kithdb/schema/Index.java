package org.kithdb.schema;

/**
 * Declares an index on a node property. Lookups by value then use it, and lookups by range on
 * numbers, dates and times.
 *
 * <p>The first use of an index on a {@code STRING} property after opening reads its hash codes into
 * memory, and other users of the index wait for that.
 *
 * @param label the nodes' main label, or an extra one
 * @param property one of their properties
 * @param name what a {@link Drop} knows it by
 */
public record Index(String label, String property, String name) implements IndexDeclaration {
  /** Names it {@code index_Label_property}. */
  public Index(String label, String property) {
    this(label, property, "index_" + label + "_" + property);
  }
}
