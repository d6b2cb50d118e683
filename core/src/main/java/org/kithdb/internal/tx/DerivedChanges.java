package org.kithdb.internal.tx;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import org.kithdb.error.SchemaException;
import org.kithdb.internal.catalog.Catalog;
import org.kithdb.internal.catalog.Element;
import org.kithdb.internal.catalog.Identifiers;
import org.kithdb.internal.catalog.SchemaView;
import org.kithdb.internal.catalog.StoredProperty;
import org.kithdb.internal.derived.Derivation;
import org.kithdb.schema.DerivedCount;
import org.kithdb.schema.DerivedList;
import org.kithdb.schema.DerivedRoot;
import org.kithdb.schema.Owner;

/** Drops and renames derived data, and guards what it reads against other alterations. */
final class DerivedChanges {
  private final Catalog catalog;
  private final SchemaView schema;
  private final Mutations graph;
  private final IndexRebuild indexes;

  DerivedChanges(Catalog catalog, SchemaView schema, Mutations graph, IndexRebuild indexes) {
    this.catalog = catalog;
    this.schema = schema;
    this.graph = graph;
    this.indexes = indexes;
  }

  /** Throws if derived data reads a table, a property or a label. */
  void requireUnread(Element element) {
    for (Derivation derivation : catalog.elements(Derivation.class, Long.MAX_VALUE)) {
      if (derivation.reads(element)) {
        throw new SchemaException(
            "%s cannot be changed, because the derived %s %s depends on it. Drop that first."
                .formatted(
                    element,
                    derivation.declaration() instanceof DerivedList ? "list" : "property",
                    derivation));
      }
    }
  }

  void dropList(String name) {
    listNamed(name).ifPresent(Derivation::drop);
  }

  void renameList(String name, String to) {
    Derivation derivation = listNamed(name).orElse(null);
    if (derivation == null || name.equals(Identifiers.requireValid(to))) {
      return;
    }
    var list = (DerivedList) derivation.declaration();
    graph.declare(
        new DerivedList(
            requireUnused(to),
            list.pattern(),
            list.neighbour(),
            list.owner(),
            list.order(),
            list.inline()));
    derivation.drop();
  }

  private String requireUnused(String name) {
    if (schema.hasList(name)) {
      throw new SchemaException(
          "Another derived list is named %s. Choose a new name.".formatted(name));
    }
    return name;
  }

  void dropProperty(Owner owner, String name) {
    List<Extent> extents =
        Extent.of(schema, owner).stream()
            .filter(extent -> extent.isHome() && extent.property(name) != null)
            .toList();
    List<StoredProperty> properties =
        extents.stream()
            .map(extent -> requireNonNull(extent.property(name)))
            .filter(StoredProperty::isDerived)
            .toList();
    if (properties.isEmpty()) {
      if (!PropertyChanges.holding(schema, owner, name).isEmpty()) {
        throw new SchemaException(
            "%s does not derive %s. To destroy its values, delete the property."
                .formatted(owner, name));
      }
      return;
    }
    properties.forEach(this::requireUnread);
    indexes.dropAllOn(owner, name);
    indexes.aroundValues(
        extents, Set.of(name), () -> properties.forEach(property -> derivationOf(property).drop()));
  }

  /** Computes a property, which nothing reads, under a name that is free. */
  void renameProperty(StoredProperty property, String to) {
    Derivation derivation = derivationOf(property);
    derivation.drop();
    graph.declare(
        switch (derivation.declaration()) {
          case DerivedCount count -> new DerivedCount(to, count.terms());
          case DerivedRoot root -> new DerivedRoot(root.label(), to, root.parentType());
          default -> throw new AssertionError(derivation + " is no property");
        });
  }

  private Optional<Derivation> listNamed(String name) {
    return find(
        derivation ->
            derivation.declaration() instanceof DerivedList list && list.name().equals(name));
  }

  private Derivation derivationOf(StoredProperty property) {
    return find(derivation -> derivation.computes(property)).orElseThrow();
  }

  private Optional<Derivation> find(Predicate<Derivation> wanted) {
    return catalog.elements(Derivation.class, Long.MAX_VALUE).stream().filter(wanted).findFirst();
  }
}
