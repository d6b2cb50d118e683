package org.kithdb.internal.tx;

import static java.util.Objects.requireNonNull;
import static org.kithdb.internal.store.Version.LATEST;

import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.kithdb.error.SchemaException;
import org.kithdb.internal.catalog.Catalog;
import org.kithdb.internal.catalog.EdgeType;
import org.kithdb.internal.catalog.Identifiers;
import org.kithdb.internal.catalog.LabelPredicate;
import org.kithdb.internal.catalog.SchemaView;
import org.kithdb.internal.catalog.StoredNodes;
import org.kithdb.internal.catalog.StoredRelation;
import org.kithdb.schema.Owner;

/** Deletes and renames labels and edge types. */
final class OwnerChanges {
  private final Catalog catalog;
  private final SchemaView schema;
  private final Mutations graph;
  private final IndexRebuild indexes;
  private final DerivedChanges derived;

  OwnerChanges(
      Catalog catalog,
      SchemaView schema,
      Mutations graph,
      IndexRebuild indexes,
      DerivedChanges derived) {
    this.catalog = catalog;
    this.schema = schema;
    this.graph = graph;
    this.indexes = indexes;
    this.derived = derived;
  }

  void deleteNodes(String label) {
    List<LabelPredicate> places = unreadPlacesOf(label);
    deleteRows(Owner.label(label));
    for (LabelPredicate place : places) {
      StoredNodes table = place.table();
      if (place.when()) {
        requireNonNull(place.marks()).marks().drop();
      } else if (table.count(LATEST) == 0) {
        table.drop();
      } else {
        // Nodes that had lost the label lie here, and their ids depend on that.
        table.rename(unusedLabel(label));
      }
    }
  }

  void deleteEdges(String type) {
    List<StoredRelation> relations = unreadRelationsOf(type);
    deleteRows(Owner.type(type));
    relations.forEach(StoredRelation::drop);
    EdgeType shared = schema.sharedType(type);
    if (shared != null) {
      shared.drop();
    }
  }

  private void deleteRows(Owner owner) {
    indexes.dropAllOf(owner);
    for (Extent extent : Extent.of(schema, owner)) {
      catalog.structureChanged();
      int[] rows = extent.rows();
      // From the end, where a removal from a list moves least.
      for (int i = rows.length - 1; i >= 0; i--) {
        graph.delete(extent.table(), rows[i]);
      }
    }
  }

  void renameLabel(String label, String to) {
    if (!mustRename(Owner.label(label), Owner.label(to))) {
      return;
    }
    List<LabelPredicate> places = unreadPlacesOf(label);
    indexes.aroundRename(
        Owner.label(label),
        to,
        () -> {
          for (LabelPredicate place : places) {
            if (place.when()) {
              place.table().renameLabel(requireNonNull(place.marks()), to);
            } else {
              place.table().rename(to);
            }
          }
        });
  }

  void renameType(String type, String to) {
    if (!mustRename(Owner.type(type), Owner.type(to))) {
      return;
    }
    List<StoredRelation> relations = unreadRelationsOf(type);
    EdgeType shared = schema.sharedType(type);
    indexes.aroundRename(
        Owner.type(type),
        to,
        () -> {
          relations.forEach(relation -> relation.rename(to));
          if (shared != null) {
            shared.rename(to);
          }
        });
  }

  private boolean mustRename(Owner owner, Owner to) {
    Identifiers.requireValid(owner.name());
    Identifiers.requireValid(to.name());
    if (owner.equals(to) || (Extent.of(schema, owner).isEmpty() && !indexes.covers(owner))) {
      return false;
    }
    if (!Extent.of(schema, to).isEmpty()) {
      throw new SchemaException(
          "%s cannot be renamed, because the schema has the %s %s already. Choose another name, or delete that first."
              .formatted(owner, to.isLabel() ? "label" : "edge type", to));
    }
    return true;
  }

  private List<LabelPredicate> unreadPlacesOf(String label) {
    List<LabelPredicate> places = schema.labelled(Identifiers.requireValid(label));
    for (LabelPredicate place : places) {
      derived.requireUnread(place.when() ? requireNonNull(place.marks()).marks() : place.table());
    }
    return places;
  }

  private List<StoredRelation> unreadRelationsOf(String type) {
    List<StoredRelation> relations = schema.ownRelations(Identifiers.requireValid(type));
    relations.forEach(derived::requireUnread);
    return relations;
  }

  private String unusedLabel(String label) {
    String stem =
        label.codePoints().limit(64).mapToObj(Character::toString).collect(Collectors.joining());
    return IntStream.iterate(1, number -> number + 1)
        .mapToObj(number -> stem + "~" + number)
        .filter(name -> schema.labelled(name).isEmpty())
        .findFirst()
        .orElseThrow();
  }
}
