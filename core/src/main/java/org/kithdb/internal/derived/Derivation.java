package org.kithdb.internal.derived;

import java.util.Set;
import org.kithdb.internal.catalog.Catalog;
import org.kithdb.internal.catalog.Element;
import org.kithdb.internal.catalog.StoredProperty;

/** Something computed from the graph: built once, and from then on kept by its watchers. */
public abstract class Derivation extends Element {
  Derivation(Catalog catalog) {
    super(catalog);
  }

  /** Computes it from the rows that exist. Until then it is empty. */
  public abstract void build();

  /** The properties that it reads. Those that are derived must be built first. */
  public abstract Set<StoredProperty> inputs();

  /** Whether it is what computes {@code property}. */
  public boolean computes(StoredProperty property) {
    return false;
  }
}
