package org.kithdb.internal.derived;

import java.util.List;
import org.kithdb.error.SchemaException;
import org.kithdb.internal.catalog.Catalog;
import org.kithdb.internal.catalog.Declared;
import org.kithdb.internal.catalog.Element;
import org.kithdb.internal.catalog.Identifiers;
import org.kithdb.internal.catalog.SchemaView;
import org.kithdb.schema.IndexDeclaration;

/** The indexes and constraints that are declared. */
public final class Indexes {
  private static final class Entry extends Element implements Declared {
    private final IndexDeclaration declaration;

    Entry(Catalog catalog, IndexDeclaration declaration) {
      super(catalog, declaration.name());
      this.declaration = declaration;
      catalog.structureChanged();
    }

    @Override
    public IndexDeclaration declaration() {
      return declaration;
    }
  }

  private Indexes() {}

  static void add(Catalog catalog, IndexDeclaration declaration) {
    List<Entry> known = catalog.elements(Entry.class, Long.MAX_VALUE);
    if (known.stream().map(Entry::declaration).anyMatch(declaration::isLike)) {
      return;
    }
    if (!declaration.hasDefaultName()) {
      Identifiers.requireValid(declaration.name());
    }
    for (Entry entry : known) {
      if (entry.name().equals(declaration.name())) {
        throw new SchemaException(
            "The name %s is taken, for %s.%s. Choose another."
                .formatted(entry.name(), entry.declaration.label(), entry.declaration.property()));
      }
    }
    Element _ = new Entry(catalog, declaration);
  }

  public static void drop(Catalog catalog, SchemaView schema, String name) {
    catalog.elements(Entry.class, Long.MAX_VALUE).stream()
        .filter(entry -> entry.name().equals(name))
        .findFirst()
        .ifPresentOrElse(Entry::end, () -> Undroppable.refuse(schema, name));
  }
}
