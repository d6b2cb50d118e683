package org.kithdb.internal.derived;

import static java.util.Objects.requireNonNull;

import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.kithdb.error.SchemaException;
import org.kithdb.internal.catalog.Catalog;
import org.kithdb.internal.catalog.SchemaView;
import org.kithdb.internal.catalog.StoredNodes;
import org.kithdb.internal.catalog.StoredProperty;
import org.kithdb.schema.Index;
import org.kithdb.schema.IndexDeclaration;
import org.kithdb.schema.Type;
import org.kithdb.schema.Unique;

/**
 * Keeps the indexes that the declarations in force ask for. A declaration covers its property in
 * every table that has its label, and declarations that cover one property share an index.
 */
final class Indexes {
  private final Catalog catalog;
  private final SchemaView schema;

  Indexes(Catalog catalog, SchemaView schema) {
    this.catalog = catalog;
    this.schema = schema;
  }

  /** Returns false if there is one like it. */
  boolean add(IndexDeclaration declaration) {
    if (catalog.indexes().stream().anyMatch(declaration::isLike)) {
      return false;
    }
    if (!declaration.hasDefaultName()) {
      Declarer.requireName(declaration.name());
    }
    IndexDeclaration namesake = named(declaration.name());
    if (namesake != null) {
      throw new SchemaException(
          "The name %s is taken, for %s.%s. Choose another."
              .formatted(namesake.name(), namesake.label(), namesake.property()));
    }
    if (declaration instanceof Index && covered(declaration).findAny().isPresent()) {
      cover(declaration);
      return true;
    }
    StoredNodes table = schema.table(declaration.label());
    StoredProperty property = table.property(declaration.property());
    if (property.isDerived()) {
      throw new SchemaException(property + " is derived, so it cannot be declared unique.");
    }
    cover(declaration);
    Derivation _ = new UniqueConstraint(catalog, table, property);
    return true;
  }

  /** Follows a table's new properties and labels. */
  void extend() {
    catalog.indexes().forEach(this::cover);
  }

  /** Returns false if there is none of this name. */
  boolean drop(String name) {
    IndexDeclaration dropped = named(name);
    if (dropped == null) {
      Undroppable.refuse(catalog, schema, name);
      return false;
    }
    Set<StoredProperty> wanted =
        catalog.indexes().stream()
            .filter(it -> !it.equals(dropped))
            .flatMap(this::needingIndex)
            .collect(Collectors.toSet());
    needingIndex(dropped)
        .filter(property -> !wanted.contains(property))
        .forEach(
            property -> ((PropertyIndex) requireNonNull(property.index(Long.MAX_VALUE))).end());
    if (dropped instanceof Unique) {
      StoredProperty property = schema.table(dropped.label()).property(dropped.property());
      catalog.elements(UniqueConstraint.class, Long.MAX_VALUE).stream()
          .filter(it -> it.inputs().contains(property))
          .forEach(UniqueConstraint::end);
    }
    return true;
  }

  private @Nullable IndexDeclaration named(String name) {
    return catalog.indexes().stream().filter(it -> it.name().equals(name)).findFirst().orElse(null);
  }

  private void cover(IndexDeclaration declaration) {
    for (StoredProperty property : needingIndex(declaration).toList()) {
      if (property.index(Long.MAX_VALUE) == null) {
        Derivation _ =
            property.type() == Type.STRING
                ? new StringEqualityIndex(catalog, property)
                : new SortedIndex(catalog, property);
      }
    }
  }

  /** A key is found without one, but a range of numeric keys is not. */
  private Stream<StoredProperty> needingIndex(IndexDeclaration declaration) {
    return covered(declaration)
        .filter(
            property ->
                property.role != StoredProperty.Role.KEY
                    || (property.isNumber() && declaration instanceof Index));
  }

  private Stream<StoredProperty> covered(IndexDeclaration declaration) {
    String label = declaration.label();
    return schema.tables().stream()
        .filter(table -> table.name().equals(label) || ((StoredNodes) table).hasLabel(label))
        .flatMap(table -> table.findProperty(declaration.property()).stream())
        .map(StoredProperty.class::cast);
  }
}
