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
import org.kithdb.schema.Drop;
import org.kithdb.schema.Edges;
import org.kithdb.schema.IndexDeclaration;
import org.kithdb.schema.Nodes;
import org.kithdb.schema.Property;
import org.kithdb.schema.Type;

/** Applies declarations to a catalog. Each is checked in full before any of it takes effect. */
public final class Declarer {
  private static final int MAX_NAME_LENGTH = 1000;

  private final Catalog catalog;
  private final SchemaView schema;
  private final Indexes indexes;

  public Declarer(Catalog catalog) {
    this.catalog = catalog;
    schema = new SchemaView(catalog, () -> Long.MAX_VALUE);
    indexes = new Indexes(catalog, schema);
  }

  /**
   * Returns whether it had an effect. Each {@link Derivation} that it adds to the catalog is still
   * to be built.
   */
  public boolean declare(Declaration declaration) {
    boolean changed = apply(declaration);
    if (changed) {
      catalog.record(declaration);
    }
    return changed;
  }

  private boolean apply(Declaration declaration) {
    int before = catalog.size();
    switch (declaration) {
      case Nodes nodes -> {
        declareNodes(nodes);
        if (catalog.size() > before) {
          indexes.extend();
        }
      }
      case Edges edges -> declareEdges(edges);
      case IndexDeclaration index -> {
        return indexes.add(index);
      }
      case Drop(String name) -> {
        return indexes.drop(name);
      }
      case DerivedList _, DerivedCount _, DerivedRoot _
          when schema.declarations().contains(declaration) -> {}
      case DerivedList list -> {
        requireName(list.name());
        ListDerivation.declare(catalog, schema, list);
      }
      case DerivedCount count -> {
        requireName(count.property());
        CountDerivation.declare(catalog, schema, count);
        indexes.extend();
      }
      case DerivedRoot root -> {
        requireName(root.property());
        RootDerivation.declare(catalog, schema, root);
        indexes.extend();
      }
    }
    return catalog.size() > before;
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
          ("%s exists with %s, so %s cannot become its key. Declare a key before the label's first"
                  + " use, or make the property Unique.")
              .formatted(
                  table,
                  table.key().map(old -> "the key " + old.name()).orElse("no primary key"),
                  key.name()));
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
    if (relation != null && relation.shape() != edges.shape()) {
      throw new SchemaException(
          "%s is %s, and cannot be made %s.".formatted(relation, relation.shape(), edges.shape()));
    }
    checkColumns(relation, edges.columns());
    if (relation == null) {
      relation = StoredRelation.create(catalog, source, edges.type(), target, edges.shape());
    }
    addColumns(relation, edges.columns());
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
