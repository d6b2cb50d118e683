package org.kithdb.schema;

import java.util.List;
import java.util.Optional;

/**
 * Rows with typed columns: a {@link NodeTable} or a {@link Relation}.
 *
 * <p>Only Kith implements this interface, and a later release may add methods to it.
 */
public interface Table {
  /** A node table's label, or a relation's {@code Source-TYPE-Target}. */
  String name();

  /**
   * A small number that no other table has, unless both are of edge types that were not declared.
   */
  int id();

  /** Every property, in order of declaration, with the key and the derived ones. */
  List<Property> properties();

  /**
   * The property of this name. Throws {@link org.kithdb.error.SchemaException} if there is none.
   */
  Property property(String name);

  /** The property of this name, if there is one. */
  Optional<Property> findProperty(String name);
}
