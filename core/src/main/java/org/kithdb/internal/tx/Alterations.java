package org.kithdb.internal.tx;

import org.kithdb.internal.catalog.Catalog;
import org.kithdb.internal.catalog.SchemaView;
import org.kithdb.schema.Alteration;
import org.kithdb.schema.Alteration.DeleteEdges;
import org.kithdb.schema.Alteration.DeleteNodes;
import org.kithdb.schema.Alteration.DeleteProperty;
import org.kithdb.schema.Alteration.DropDerivedList;
import org.kithdb.schema.Alteration.DropDerivedProperty;
import org.kithdb.schema.Alteration.DropKey;
import org.kithdb.schema.Alteration.RenameDerivedList;
import org.kithdb.schema.Alteration.RenameLabel;
import org.kithdb.schema.Alteration.RenameProperty;
import org.kithdb.schema.Alteration.RenameType;
import org.kithdb.schema.Alteration.Retype;
import org.kithdb.schema.Column;
import org.kithdb.schema.Owner;

/**
 * Applies alterations, live or from the log. Only the alteration is logged, so what it does must
 * follow from the graph alone. Each makes its own checks before it has any effect.
 */
final class Alterations {
  private final OwnerChanges owners;
  private final PropertyChanges properties;
  private final TypeChanges types;
  private final DerivedChanges derived;
  private final SearchIndexRebuild searchIndexes;

  Alterations(Catalog catalog, SchemaView schema, Mutations graph) {
    var indexes = new IndexRebuild(catalog, schema, graph);
    derived = new DerivedChanges(catalog, schema, graph, indexes);
    owners = new OwnerChanges(catalog, schema, graph, indexes, derived);
    properties = new PropertyChanges(schema, graph, indexes, derived);
    searchIndexes = new SearchIndexRebuild(catalog, schema);
    types = new TypeChanges(catalog, schema, graph, indexes, derived);
  }

  void apply(Alteration alteration) {
    searchIndexes.around(alteration, () -> alter(alteration));
  }

  private void alter(Alteration alteration) {
    switch (alteration) {
      case DeleteNodes(String label) -> owners.deleteNodes(label);
      case DeleteEdges(String type) -> owners.deleteEdges(type);
      case DeleteProperty(Owner owner, String property) -> properties.delete(owner, property);
      case DropKey(String label) -> types.dropKey(label);
      case DropDerivedList(String name) -> derived.dropList(name);
      case DropDerivedProperty(Owner owner, String property) ->
          derived.dropProperty(owner, property);
      case RenameLabel(String label, String to) -> owners.renameLabel(label, to);
      case RenameType(String type, String to) -> owners.renameType(type, to);
      case RenameProperty(Owner owner, String property, String to) ->
          properties.rename(owner, property, to);
      case RenameDerivedList(String name, String to) -> derived.renameList(name, to);
      case Retype(Owner owner, Column column) -> types.retype(owner, column);
    }
  }
}
