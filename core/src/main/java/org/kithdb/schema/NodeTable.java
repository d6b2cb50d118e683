package org.kithdb.schema;

import java.util.List;
import java.util.Optional;

/**
 * The nodes that were created with one label. Any of them may lose it, and gain others.
 *
 * <p>Only Kith implements this interface, and a later release may add methods to it.
 */
public interface NodeTable extends Table {
  /** Stands for no label: the name of the table of nodes that were created without one. */
  String UNLABELLED = "";

  /** The primary key, if the table has one. */
  Optional<Property> key();

  /** The extra labels that a node of this table may bear. */
  List<Label> labels();

  /** The extra label of this name. Throws {@link org.kithdb.error.SchemaException} if none. */
  Label label(String name);
}
