package org.kithdb.internal.tx;

import java.util.List;
import java.util.stream.Stream;
import org.kithdb.internal.catalog.Catalog;
import org.kithdb.internal.catalog.SchemaView;
import org.kithdb.internal.index.Rules;
import org.kithdb.internal.index.SearchIndexes;
import org.kithdb.schema.Alteration;
import org.kithdb.schema.Alteration.DeleteEdges;
import org.kithdb.schema.Alteration.DeleteNodes;
import org.kithdb.schema.Alteration.DeleteProperty;
import org.kithdb.schema.Alteration.RenameLabel;
import org.kithdb.schema.Alteration.RenameProperty;
import org.kithdb.schema.Alteration.RenameType;
import org.kithdb.schema.FullTextIndex;
import org.kithdb.schema.Owner;
import org.kithdb.schema.SearchIndex;
import org.kithdb.schema.VectorIndex;

/**
 * Carries full-text and vector indexes across an alteration. One that is touched starts again as a
 * new element, since a renaming changes its documents and tells no watcher.
 */
final class SearchIndexRebuild {
  private final Catalog catalog;
  private final SchemaView schema;

  SearchIndexRebuild(Catalog catalog, SchemaView schema) {
    this.catalog = catalog;
    this.schema = schema;
  }

  void around(Alteration alteration, Runnable change) {
    int changes = catalog.changes();
    change.run();
    boolean hadEffect = catalog.changes() != changes;
    for (SearchIndex index : schema.declarations(SearchIndex.class)) {
      List<String> labels = labelsAfter(alteration, index);
      List<String> properties = propertiesAfter(alteration, index);
      if (!labels.equals(index.labels())
          || !properties.equals(index.properties())
          || (hadEffect && changesDocuments(alteration, index))) {
        Rules.drop(catalog, index.name());
        if (!labels.isEmpty() && !properties.isEmpty()) {
          SearchIndexes.add(catalog, over(index, labels, properties));
        }
      }
    }
  }

  private static List<String> labelsAfter(Alteration alteration, SearchIndex index) {
    List<String> labels = index.labels();
    return switch (alteration) {
      case DeleteNodes(String label) when !index.onEdges() -> replace(labels, label);
      case DeleteEdges(String type) when index.onEdges() -> replace(labels, type);
      case RenameLabel(String label, String to) when !index.onEdges() -> replace(labels, label, to);
      case RenameType(String type, String to) when index.onEdges() -> replace(labels, type, to);
      default -> labels;
    };
  }

  /** The other labels of an index keep a property that one of them loses. */
  private static List<String> propertiesAfter(Alteration alteration, SearchIndex index) {
    List<String> properties = index.properties();
    boolean hasOthers = index.labels().size() > 1;
    return switch (alteration) {
      case DeleteProperty(Owner owner, String name) when covers(index, owner) && !hasOthers ->
          replace(properties, name);
      case RenameProperty(Owner owner, String name, String to) when covers(index, owner) ->
          hasOthers ? replace(properties, name, name, to) : replace(properties, name, to);
      default -> properties;
    };
  }

  /** A node that bears the altered label may be in an index by another. */
  private static boolean changesDocuments(Alteration alteration, SearchIndex index) {
    return switch (alteration) {
      case RenameLabel(_, String to) -> covers(index, Owner.label(to));
      case RenameType(_, String to) -> covers(index, Owner.type(to));
      case DeleteProperty(_, String name) -> index.properties().contains(name);
      case RenameProperty(_, String name, String to) ->
          index.properties().contains(name) || index.properties().contains(to);
      default -> false;
    };
  }

  private static boolean covers(SearchIndex index, Owner owner) {
    return owner.isLabel() != index.onEdges() && index.labels().contains(owner.name());
  }

  private static List<String> replace(List<String> names, String old, String... replacements) {
    return names.stream()
        .flatMap(name -> name.equals(old) ? Stream.of(replacements) : Stream.of(name))
        .distinct()
        .toList();
  }

  private static SearchIndex over(SearchIndex index, List<String> labels, List<String> properties) {
    return switch (index) {
      case FullTextIndex it ->
          new FullTextIndex(it.name(), it.onEdges(), labels, properties, it.analyzer());
      case VectorIndex it ->
          new VectorIndex(
              it.name(),
              it.onEdges(),
              labels.getFirst(),
              properties.getFirst(),
              it.dimensions(),
              it.similarity(),
              it.connections(),
              it.beamWidth());
    };
  }
}
