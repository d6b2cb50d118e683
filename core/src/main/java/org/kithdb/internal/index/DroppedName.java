package org.kithdb.internal.index;

import org.kithdb.internal.catalog.Catalog;
import org.kithdb.internal.catalog.Declared;
import org.kithdb.internal.catalog.Element;
import org.kithdb.schema.Drop;

/**
 * The name of a rule that was dropped. A program may repeat that {@link Drop} at every start, also
 * if a property or a label has the same name.
 */
final class DroppedName extends Element implements Declared {
  DroppedName(Catalog catalog, String name) {
    super(catalog, name);
  }

  @Override
  public Drop declaration() {
    return new Drop(name());
  }
}
