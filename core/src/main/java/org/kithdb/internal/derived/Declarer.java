package org.kithdb.internal.derived;

import java.util.HashMap;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.kithdb.error.SchemaException;
import org.kithdb.internal.catalog.Catalog;
import org.kithdb.internal.catalog.SchemaView;
import org.kithdb.internal.catalog.StoredNodes;
import org.kithdb.internal.catalog.StoredProperty;
import org.kithdb.internal.catalog.StoredRelation;
import org.kithdb.internal.catalog.StoredTable;
import org.kithdb.internal.value.Values;
import org.kithdb.schema.Column;
import org.kithdb.schema.Declaration;
import org.kithdb.schema.DerivedCount;
import org.kithdb.schema.DerivedList;
import org.kithdb.schema.DerivedRoot;
import org.kithdb.schema.Edges;
import org.kithdb.schema.Index;
import org.kithdb.schema.Nodes;
import org.kithdb.schema.Property;
import org.kithdb.schema.Type;

/** Applies declarations to a catalog. Each is checked in full before any of it takes effect. */
public final class Declarer {
  private static final int MAX_NAME_LENGTH = 1000;

  private final Catalog catalog;
  private final SchemaView schema;

  public Declarer(Catalog catalog) {
    this.catalog = catalog;
    schema = new SchemaView(catalog, () -> Long.MAX_VALUE);
  }

  /** Declares, and returns what must now be built, if anything. */
  public @Nullable Derivation declare(Declaration declaration) {
    int before = catalog.size();
    Derivation derivation = apply(declaration);
    if (catalog.size() > before) {
      catalog.record(declaration);
    }
    return derivation;
  }

  private @Nullable Derivation apply(Declaration declaration) {
    if (!(declaration instanceof Nodes || declaration instanceof Edges)
        && schema.declarations().contains(declaration)) {
      return null;
    }
    return switch (declaration) {
      case Nodes nodes -> {
        declareNodes(nodes);
        yield null;
      }
      case Edges edges -> {
        declareEdges(edges);
        yield null;
      }
      case Index index -> declareIndex(index);
      case DerivedList list -> {
        requireName(list.name());
        yield ListDerivation.declare(catalog, schema, list);
      }
      case DerivedCount count -> {
        requireName(count.property());
        yield CountDerivation.declare(catalog, schema, count);
      }
      case DerivedRoot root -> {
        requireName(root.property());
        yield RootDerivation.declare(catalog, schema, root);
      }
    };
  }

  private void declareNodes(Nodes nodes) {
    requireName(nodes.label());
    nodes.labels().forEach(Declarer::requireName);
    Column key = nodes.key();
    StoredNodes table = (StoredNodes) schema.findTable(nodes.label()).orElse(null);
    if (key != null
        && (key.dictionary() || (key.type() != Type.LONG && key.type() != Type.STRING))) {
      throw new SchemaException(
          "The key of %s must be a LONG or a plain STRING.".formatted(nodes.label()));
    }
    if (key != null
        && table != null
        && !table.key().map(Property::name).equals(Optional.of(key.name()))) {
      throw new SchemaException(
          "%s exists, and its primary key cannot be changed to %s.".formatted(table, key.name()));
    }
    checkColumns(table, Stream.concat(Stream.ofNullable(key), nodes.columns().stream()).toList());
    if (table == null) {
      table = new StoredNodes(catalog, nodes.label(), key);
    }
    addColumns(table, nodes.columns());
    for (String label : nodes.labels()) {
      if (!table.hasLabel(label)) {
        table.addLabel(label);
      }
    }
  }

  private void declareEdges(Edges edges) {
    requireName(edges.type());
    StoredNodes source = schema.table(edges.source());
    StoredNodes target = schema.table(edges.target());
    var relation =
        (StoredRelation)
            schema.findRelation(edges.source(), edges.type(), edges.target()).orElse(null);
    if (edges.shape() == Edges.Shape.UNDIRECTED && source != target) {
      throw new SchemaException(
          "%s joins %s and %s, so it cannot be undirected."
              .formatted(edges.type(), source, target));
    }
    if (relation != null && relation.shape != edges.shape()) {
      throw new SchemaException(
          "%s is %s, and cannot be made %s.".formatted(relation, relation.shape, edges.shape()));
    }
    checkColumns(relation, edges.columns());
    if (relation == null) {
      relation = new StoredRelation(catalog, source, edges.type(), target, edges.shape());
    }
    addColumns(relation, edges.columns());
  }

  private @Nullable Derivation declareIndex(Index index) {
    StoredProperty property = schema.table(index.label()).property(index.property());
    if (property.role == StoredProperty.Role.KEY) {
      return null;
    }
    if (property.type() != Type.STRING) {
      throw new SchemaException("Only a STRING can be indexed, and " + property + " is not one.");
    }
    return new TextIndex(catalog, property);
  }

  private static void checkColumns(@Nullable StoredTable table, List<Column> columns) {
    var known = new HashMap<String, Column>();
    for (Column column : columns) {
      requireName(column.name());
      if (table != null && table.findProperty(column.name()).isPresent()) {
        known.put(column.name(), table.property(column.name()).column);
      }
      Column earlier = known.putIfAbsent(column.name(), column);
      if (earlier != null && earlier.type() != column.type()) {
        throw new SchemaException(
            "The property %s holds %s values, and cannot be declared again as %s."
                .formatted(column.name(), earlier.type(), column.type()));
      }
    }
  }

  private static void addColumns(StoredTable table, List<Column> columns) {
    for (Column column : columns) {
      if (table.findProperty(column.name()).isEmpty()) {
        table.addProperty(column, StoredProperty.Role.PLAIN);
      }
    }
  }

  static void requireName(String name) {
    if (name.isEmpty() || name.length() > MAX_NAME_LENGTH || !Values.isWellFormed(name)) {
      throw new SchemaException(
          "Everything in a schema needs a name of 1 to %d Unicode characters."
              .formatted(MAX_NAME_LENGTH));
    }
  }
}
