package org.kithdb.schema;

/**
 * Declares that no two nodes of a table have equal values of a property, and an {@link Index} on
 * it. Any number of nodes may have no value. A change that would break it is refused with a {@link
 * org.kithdb.error.ConstraintException}, and so is the declaration if the nodes break it already.
 *
 * <p>It holds within one table, so no node of another may bear the label as an extra one.
 *
 * @param label the node table
 * @param property one of its properties that is not derived
 * @param name what a {@link Drop} knows it by
 */
public record Unique(String label, String property, String name) implements IndexDeclaration {
  /** Names it {@code unique_Label_property}. */
  public Unique(String label, String property) {
    this(label, property, "unique_" + label + "_" + property);
  }
}
