package org.kithdb.internal.derived;

import org.kithdb.internal.catalog.Catalog;
import org.kithdb.internal.catalog.SchemaView;
import org.kithdb.internal.index.Rules;
import org.kithdb.internal.index.SearchIndexes;
import org.kithdb.schema.Declaration;
import org.kithdb.schema.DerivedCount;
import org.kithdb.schema.DerivedList;
import org.kithdb.schema.DerivedRoot;
import org.kithdb.schema.Drop;
import org.kithdb.schema.Rule;
import org.kithdb.schema.SearchIndex;

/** Makes the element that a declaration of an index or of derived data asks for. */
public final class Derivations {
  private Derivations() {}

  /**
   * A {@link Derivation} that this adds to the catalog is empty unless the store has its arrays.
   */
  public static void create(Catalog catalog, SchemaView schema, Declaration declaration) {
    switch (declaration) {
      case Rule rule -> Rules.add(catalog, rule);
      case SearchIndex index -> SearchIndexes.add(catalog, index);
      case Drop(String name) -> Rules.noteDropped(catalog, name);
      case DerivedList list -> ListDerivation.declare(catalog, schema, list);
      case DerivedCount count -> CountDerivation.declare(catalog, schema, count);
      case DerivedRoot root -> RootDerivation.declare(catalog, schema, root);
      default -> throw new IllegalArgumentException(declaration + " derives nothing");
    }
  }
}
