package org.kithdb.internal.tx;

import java.util.HashMap;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.kithdb.error.SchemaException;
import org.kithdb.internal.catalog.Catalog;
import org.kithdb.internal.catalog.Identifiers;
import org.kithdb.internal.catalog.ManyValuedRelation;
import org.kithdb.internal.catalog.PrimaryKey;
import org.kithdb.internal.catalog.RelationView;
import org.kithdb.internal.catalog.SchemaView;
import org.kithdb.internal.catalog.StoredLabel;
import org.kithdb.internal.catalog.StoredNodes;
import org.kithdb.internal.catalog.StoredProperty;
import org.kithdb.internal.catalog.StoredRelation;
import org.kithdb.internal.catalog.StoredTable;
import org.kithdb.internal.derived.Derivation;
import org.kithdb.internal.derived.Derivations;
import org.kithdb.internal.derived.Undroppable;
import org.kithdb.internal.index.Rules;
import org.kithdb.internal.index.SearchIndexes;
import org.kithdb.schema.Alteration;
import org.kithdb.schema.Column;
import org.kithdb.schema.Declaration;
import org.kithdb.schema.DerivedCount;
import org.kithdb.schema.DerivedList;
import org.kithdb.schema.DerivedRoot;
import org.kithdb.schema.Drop;
import org.kithdb.schema.Edges;
import org.kithdb.schema.NodeTable;
import org.kithdb.schema.Nodes;
import org.kithdb.schema.Pattern;
import org.kithdb.schema.Relation;
import org.kithdb.schema.Rule;
import org.kithdb.schema.SearchIndex;
import org.kithdb.schema.Type;

/** Applies declarations to a catalog, and to the rows that exist. */
public final class Declarer {
  private final Catalog catalog;
  private final SchemaView schema;
  private final Mutations graph;

  public Declarer(Catalog catalog) {
    this(catalog, new Mutations(catalog));
  }

  Declarer(Catalog catalog, Mutations graph) {
    this.catalog = catalog;
    this.graph = graph;
    schema = new SchemaView(catalog, () -> Long.MAX_VALUE);
  }

  /** Returns the derivations that it has made, which are still to be built. */
  public List<Derivation> declare(Declaration declaration) {
    int firstNew = catalog.nextElementId();
    switch (declaration) {
      case Nodes nodes -> declareNodes(nodes);
      case Edges edges -> declareEdges(edges);
      case Alteration alteration -> {
        new Alterations(catalog, schema, graph).apply(alteration);
        return List.of();
      }
      case Drop(String name) -> {
        if (!Rules.drop(catalog, name)) {
          Undroppable.refuse(schema, name);
        }
      }
      case Rule rule -> Rules.add(catalog, rule);
      case SearchIndex index -> {
        if (!graph.replaying && !schema.declarations(SearchIndex.class).contains(index)) {
          SearchIndexes.provider().validate(index);
        }
        SearchIndexes.add(catalog, index);
      }
      case DerivedList list -> derive(list, Stream.of(list.pattern()));
      case DerivedCount count ->
          derive(count, count.terms().stream().map(DerivedCount.Term::pattern));
      case DerivedRoot _ -> derive(declaration, Stream.empty());
    }
    return declaration instanceof Nodes || declaration instanceof Edges
        ? List.of()
        : catalog.elements(Derivation.class, Long.MAX_VALUE).stream()
            .filter(derivation -> derivation.id >= firstNew)
            .toList();
  }

  private void derive(Declaration declaration, Stream<Pattern> patterns) {
    if (!schema.declarations(Declaration.class).contains(declaration)) {
      patterns.forEach(this::giveOwnRelations);
      Derivations.create(catalog, schema, declaration);
    }
  }

  /** Derived data holds the rows of edges, so those must be where they will stay. */
  private void giveOwnRelations(Pattern pattern) {
    var labels = new HashMap<String, String>();
    pattern.variables().forEach(node -> labels.put(node.name(), node.label()));
    for (Pattern.Step step : pattern.steps()) {
      String source = labels.get(step.source());
      String target = labels.get(step.target());
      if (source != null
          && target != null
          && schema.findRelation(source, step.type(), target).orElse(null)
              instanceof RelationView) {
        declareEdges(Edges.of(source, step.type(), target));
      }
    }
  }

  private void declareNodes(Nodes nodes) {
    if (!nodes.label().equals(NodeTable.UNLABELLED)) {
      Identifiers.requireValid(nodes.label());
    }
    nodes.labels().forEach(Identifiers::requireValid);
    Column key = nodes.key();
    StoredNodes table = (StoredNodes) schema.findTable(nodes.label()).orElse(null);
    PrimaryKey oldKey = table == null ? null : table.key(Long.MAX_VALUE);
    if (key != null && !PropertyRewrite.canBeKey(key)) {
      throw new SchemaException(
          "The key of %s must be a LONG or a plain STRING.".formatted(nodes.label()));
    }
    if (key != null && oldKey != null && !oldKey.property.name().equals(key.name())) {
      throw new SchemaException(
          "%s has the key %s, so %s cannot become its key. Drop that key first, or make the property Unique."
              .formatted(table, oldKey.property.name(), key.name()));
    }
    checkColumns(table, Stream.concat(Stream.ofNullable(key), nodes.columns().stream()).toList());
    if (table == null) {
      table = new StoredNodes(catalog, nodes.label());
    }
    if (key != null && oldKey == null) {
      PropertyRewrite.makeKey(table, key, UnaryOperator.identity());
    }
    addColumns(table, nodes.columns());
    for (String name : nodes.labels()) {
      StoredLabel label = table.findLabel(name, Long.MAX_VALUE);
      if (label != null) {
        table.declareLabel(label);
      } else if (!name.equals(nodes.label())) {
        table.addLabel(name, true);
      }
    }
  }

  private void declareEdges(Edges edges) {
    Identifiers.requireValid(edges.type());
    StoredNodes source = schema.table(edges.source());
    StoredNodes target = schema.table(edges.target());
    StoredRelation relation = source.findRelation(edges.type(), target, Long.MAX_VALUE);
    if (edges.shape() == Edges.Shape.UNDIRECTED && source != target) {
      throw new SchemaException(
          "%s joins %s and %s, so it cannot be undirected."
              .formatted(edges.type(), source, target));
    }
    if (relation != null && relation.shape() != edges.shape()) {
      throw wrongShape(relation, relation.shape(), edges);
    }
    checkColumns(relation, edges.columns());
    if (relation == null) {
      int[] shared = EdgeMove.sharedEdges(catalog, schema, source, edges.type(), target);
      if (shared.length > 0 && edges.shape() != Edges.Shape.DIRECTED) {
        throw wrongShape(
            schema.relation(edges.source(), edges.type(), edges.target()),
            Edges.Shape.DIRECTED,
            edges);
      }
      relation = StoredRelation.create(catalog, source, edges.type(), target, edges.shape());
      if (shared.length > 0) {
        EdgeMove.move(catalog, graph, shared, (ManyValuedRelation) relation);
      }
    }
    addColumns(relation, edges.columns());
  }

  private static SchemaException wrongShape(Relation relation, Edges.Shape shape, Edges wanted) {
    return new SchemaException(
        "%s is %s, and cannot be made %s.".formatted(relation, shape, wanted.shape()));
  }

  private static void checkColumns(@Nullable StoredTable table, List<Column> columns) {
    var declared = new HashMap<String, Type>();
    for (Column column : columns) {
      Identifiers.requireValid(column.name());
      StoredProperty known =
          table == null ? null : table.findProperty(column.name(), Long.MAX_VALUE);
      if (known != null && known.isStrict()) {
        declared.put(column.name(), known.type());
      }
      Type earlier = column.inferred() ? null : declared.putIfAbsent(column.name(), column.type());
      if (earlier != null && earlier != column.type()) {
        throw new SchemaException(
            "The property %s holds %s values, and cannot be declared again as %s."
                .formatted(column.name(), earlier, column.type()));
      }
    }
  }

  private static void addColumns(StoredTable table, List<Column> columns) {
    for (Column column : columns) {
      StoredProperty known = table.findProperty(column.name(), Long.MAX_VALUE);
      if (known == null) {
        table.addProperty(column, StoredProperty.Role.PLAIN);
      } else if (!known.isStrict() && !column.inferred() && column.type() != Type.ANY) {
        if (known.type() == column.type()) {
          known.makeStrict();
        } else {
          PropertyRewrite.replace(known, column, StoredProperty.Role.PLAIN);
        }
      }
    }
  }
}
