package org.kithdb.internal.tx;

import static java.util.Objects.requireNonNull;
import static org.kithdb.internal.store.Version.LATEST;

import java.util.List;
import java.util.Set;
import org.kithdb.error.SchemaException;
import org.kithdb.internal.catalog.Identifiers;
import org.kithdb.internal.catalog.SchemaView;
import org.kithdb.internal.catalog.StoredProperty;
import org.kithdb.schema.Column;
import org.kithdb.schema.Owner;

/**
 * Deletes and renames a property of a label or of a type. In a table that is named for that owner,
 * the property itself changes. In any other, only the values of the owner's rows do.
 */
final class PropertyChanges {
  private final SchemaView schema;
  private final Mutations graph;
  private final IndexRebuild indexes;
  private final DerivedChanges derived;

  PropertyChanges(
      SchemaView schema, Mutations graph, IndexRebuild indexes, DerivedChanges derived) {
    this.schema = schema;
    this.graph = graph;
    this.indexes = indexes;
    this.derived = derived;
  }

  void delete(Owner owner, String name) {
    List<Extent> extents = holding(schema, owner, name);
    extents.forEach(extent -> requireFreeToLose(extent, requireNonNull(extent.property(name))));
    indexes.dropAllOn(owner, name);
    indexes.aroundValues(
        extents, Set.of(name), () -> extents.forEach(extent -> delete(extent, name)));
  }

  private void delete(Extent extent, String name) {
    StoredProperty property = requireNonNull(extent.property(name));
    if (extent.isHome()) {
      leaveToBystanders(extent, property, name);
      property.drop();
    } else {
      extent.holders(property).forEach(row -> graph.setNull(property, row));
      dropIfUnused(extent, property);
    }
  }

  void rename(Owner owner, String name, String to) {
    Identifiers.requireValid(to);
    if (name.equals(to)) {
      return;
    }
    List<Extent> extents = holding(schema, owner, name);
    if (!extents.isEmpty()) {
      Extent.of(schema, owner).forEach(extent -> requireVacant(owner, extent, name, to));
    }
    extents.forEach(
        extent -> requireFreeToRename(extent, requireNonNull(extent.property(name)), to));
    indexes.aroundRename(
        owner, name, to, extents, () -> extents.forEach(extent -> rename(extent, name, to)));
  }

  private void rename(Extent extent, String name, String to) {
    StoredProperty property = requireNonNull(extent.property(name));
    StoredProperty namesake = extent.property(to);
    if (!extent.isHome()) {
      StoredProperty target = namesake != null ? namesake : graph.addProperty(extent.table(), to);
      for (int row : extent.holders(property).toArray()) {
        graph.set(target, row, target.coerce(row, requireNonNull(property.get(row, LATEST))));
        graph.setNull(property, row);
      }
      dropIfUnused(extent, property);
    } else if (property.isDerived()) {
      if (namesake != null) {
        namesake.drop();
      }
      derived.renameProperty(property, to);
    } else {
      extent.table().rename(property, to);
      leaveToBystanders(extent, property, name);
      if (namesake != null) {
        move(extent.bystanders(namesake).toArray(), namesake, property);
        namesake.drop();
      }
    }
  }

  /** Gives the values of the nodes that have lost their table's label a property of their own. */
  private void leaveToBystanders(Extent extent, StoredProperty property, String name) {
    int[] rows = extent.bystanders(property).toArray();
    if (rows.length > 0) {
      move(rows, property, graph.addProperty(extent.table(), name));
    }
  }

  private static void move(int[] rows, StoredProperty from, StoredProperty to) {
    for (int row : rows) {
      to.storage.put(row, requireNonNull(from.get(row, LATEST)));
      from.storage.clear(row);
    }
  }

  /** A property that came with its first value goes with its last. */
  private static void dropIfUnused(Extent extent, StoredProperty property) {
    if (property
            .declaration(Long.MAX_VALUE)
            .equals(Column.undeclared(property.nameAt(Long.MAX_VALUE)))
        && extent.bystanders(property).findAny().isEmpty()) {
      property.drop();
    }
  }

  /** The extents in which an owner has a property: by declaration, or by a value. */
  static List<Extent> holding(SchemaView schema, Owner owner, String name) {
    Identifiers.requireValid(owner.name());
    return Extent.of(schema, owner).stream()
        .filter(
            extent ->
                extent.isHome()
                    ? extent.property(name) != null
                    : extent.holders(extent.property(name)).findAny().isPresent())
        .toList();
  }

  private void requireFreeToLose(Extent extent, StoredProperty property) {
    if (property.isDerived()) {
      throw new SchemaException(
          property
              + " is derived. Drop it as derived data, by the label or type that declares it.");
    }
    if (property.role == StoredProperty.Role.KEY
        && (extent.isHome() || extent.holders(property).anyMatch(row -> property.binds(row)))) {
      throw new SchemaException(
          "%s is the key of %s. Drop that key first.".formatted(property, extent.table()));
    }
    if (extent.isHome()) {
      derived.requireUnread(property);
    }
  }

  private void requireFreeToRename(Extent extent, StoredProperty property, String to) {
    StoredProperty namesake = extent.property(to);
    if (!extent.isHome()) {
      requireFreeToLose(extent, property);
      if (namesake != null) {
        extent
            .holders(property)
            .forEach(row -> namesake.requireFits(row, requireNonNull(property.get(row, LATEST))));
      }
      return;
    }
    derived.requireUnread(property);
    if (property.isDerived()
        && namesake != null
        && extent.bystanders(namesake).findAny().isPresent()) {
      throw taken(property, namesake);
    }
  }

  private static void requireVacant(Owner owner, Extent extent, String name, String to) {
    StoredProperty namesake = extent.property(to);
    if (namesake != null
        && ((extent.isHome() && namesake.isStrict())
            || extent.holders(namesake).findAny().isPresent())) {
      throw taken(owner + "." + name, owner + "." + to);
    }
  }

  private static SchemaException taken(Object property, Object namesake) {
    return new SchemaException(
        "%s cannot be renamed, because %s exists already. Choose another name, or delete that first."
            .formatted(property, namesake));
  }
}
