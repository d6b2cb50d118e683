package org.kithdb.schema;

/**
 * Whose property an {@link Alteration} changes: that of the nodes that bear a label, or of the
 * edges of a type.
 *
 * @param name the label or the type
 * @param isLabel which of the two it is
 */
public record Owner(String name, boolean isLabel) {
  /** The nodes that bear a label, be it their only one or not. */
  public static Owner label(String label) {
    return new Owner(label, true);
  }

  /** The edges of a type, between any nodes. */
  public static Owner type(String type) {
    return new Owner(type, false);
  }

  @Override
  public String toString() {
    return name;
  }
}
