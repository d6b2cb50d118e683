package org.kithdb.schema;

/**
 * Changes or ends something that a schema has, together with its data. Those named {@code Delete}
 * destroy data, and the others lose none.
 *
 * {@snippet :
 * db.declare(
 *     new Alteration.RenameLabel("City", "Town"),
 *     new Alteration.Retype(Owner.label("Town"), "population", Type.LONG));
 * }
 *
 * <p>One that finds nothing to change does nothing, so it may be repeated. One that touches what
 * derived data reads is refused until that is dropped. Indexes and constraints follow a rename, and
 * end with what they cover. Snapshots from before keep the old schema and data; in later ones, the
 * handle of what has ended throws {@link org.kithdb.error.SchemaException}.
 */
public sealed interface Alteration extends Declaration {
  /**
   * Deletes every node that bears a label, with all its edges, and ends the label.
   *
   * @param label the label
   */
  record DeleteNodes(String label) implements Alteration {}

  /**
   * Deletes every edge of a type, and ends the type.
   *
   * @param type the type
   */
  record DeleteEdges(String type) implements Alteration {}

  /**
   * Deletes a property's values, and ends its declaration. A key must be dropped first.
   *
   * @param owner the nodes or edges that lose it
   * @param property its name
   */
  record DeleteProperty(Owner owner, String property) implements Alteration {}

  /**
   * Makes a label's key an ordinary property, with the same type and values.
   *
   * @param label the label
   */
  record DropKey(String label) implements Alteration {}

  /**
   * Ends a {@link DerivedList}.
   *
   * @param name its name
   */
  record DropDerivedList(String name) implements Alteration {}

  /**
   * Ends a {@link DerivedCount} or a {@link DerivedRoot}, and so its property.
   *
   * @param owner the nodes or edges that have it
   * @param property its name
   */
  record DropDerivedProperty(Owner owner, String property) implements Alteration {}

  /**
   * Renames a label.
   *
   * @param label its name
   * @param to a name that the schema has for no label
   */
  record RenameLabel(String label, String to) implements Alteration {}

  /**
   * Renames an edge type.
   *
   * @param type its name
   * @param to a name that the schema has for no type
   */
  record RenameType(String type, String to) implements Alteration {}

  /**
   * Renames a property, which may be a key or derived. A derived one is computed anew.
   *
   * @param owner the nodes or edges that have it
   * @param property its name
   * @param to a name that the owner does not declare, and has no values for
   */
  record RenameProperty(Owner owner, String property, String to) implements Alteration {}

  /**
   * Renames a {@link DerivedList}, which is computed anew.
   *
   * @param name its name
   * @param to a name that no derived list has
   */
  record RenameDerivedList(String name, String to) implements Alteration {}

  /**
   * Declares another type for a property, and converts its values. It is refused if one of them
   * would not stay equal. Any value fits {@link Type#ANY}, and a number fits every numeric type
   * that holds it exactly.
   *
   * @param owner the nodes or edges that have it
   * @param column its name, and what it is to hold
   */
  record Retype(Owner owner, Column column) implements Alteration {
    /** To a strict type, with no dictionary. */
    public Retype(Owner owner, String property, Type type) {
      this(owner, new Column(property, type, false));
    }
  }
}
