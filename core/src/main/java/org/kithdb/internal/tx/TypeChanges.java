package org.kithdb.internal.tx;

import static java.util.Objects.requireNonNull;
import static org.kithdb.internal.store.Version.LATEST;

import java.util.Arrays;
import java.util.List;
import java.util.OptionalLong;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.kithdb.error.SchemaException;
import org.kithdb.internal.catalog.Catalog;
import org.kithdb.internal.catalog.ManyValuedRelation;
import org.kithdb.internal.catalog.PrimaryKey;
import org.kithdb.internal.catalog.SchemaView;
import org.kithdb.internal.catalog.SharedEdges;
import org.kithdb.internal.catalog.StoredNodes;
import org.kithdb.internal.catalog.StoredProperty;
import org.kithdb.internal.catalog.StoredRelation;
import org.kithdb.internal.value.ValueOrder;
import org.kithdb.internal.value.Values;
import org.kithdb.schema.Column;
import org.kithdb.schema.Edges;
import org.kithdb.schema.Nodes;
import org.kithdb.schema.Owner;
import org.kithdb.schema.Type;

/** Changes what a property may hold: its type, and whether it is a key. Every value stays equal. */
final class TypeChanges {
  private final Catalog catalog;
  private final SchemaView schema;
  private final Mutations graph;
  private final IndexRebuild indexes;
  private final DerivedChanges derived;

  TypeChanges(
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

  void dropKey(String label) {
    var table = (StoredNodes) schema.findTable(label).orElse(null);
    PrimaryKey key = table == null ? null : table.key(Long.MAX_VALUE);
    if (table != null && key != null) {
      derived.requireUnread(key.property);
      Column column = key.property.declaration(Long.MAX_VALUE);
      indexes.aroundValues(
          Extent.of(schema, Owner.label(label)),
          Set.of(column.name()),
          () -> {
            table.dropKey();
            PropertyRewrite.replace(key.property, column, StoredProperty.Role.PLAIN);
          });
    }
  }

  void retype(Owner owner, Column column) {
    String name = column.name();
    List<Extent> extents = PropertyChanges.holding(schema, owner, name);
    extents.forEach(extent -> requireConvertible(owner, extent, column));
    if (extents.stream().allMatch(extent -> isDone(owner, extent, column))) {
      return;
    }
    indexes.aroundValues(
        Extent.of(schema, owner),
        Set.of(name),
        () -> {
          if (column.type() != Type.ANY) {
            extents.forEach(extent -> giveHome(owner, extent, name));
          }
          PropertyChanges.holding(schema, owner, name).forEach(extent -> convert(extent, column));
        });
  }

  private boolean isDone(Owner owner, Extent extent, Column column) {
    StoredProperty property = requireNonNull(extent.property(column.name()));
    if (extent.isHome()) {
      return isDeclaredAs(property, column);
    }
    return column.type() == Type.ANY
        || (owner.isLabel()
            && schema
                .findTable(owner.name())
                .flatMap(home -> home.findProperty(column.name()))
                .isPresent()
            && extent
                .holders(property)
                .allMatch(
                    row ->
                        converted(property, row, column.type()).equals(property.get(row, LATEST))));
  }

  private static boolean isDeclaredAs(StoredProperty property, Column column) {
    return column.type() == Type.ANY
        ? property.type() == Type.ANY
        : property.declaration(Long.MAX_VALUE).equals(column);
  }

  /** A type is declared in a table that is named for its owner, so there must be one. */
  private void giveHome(Owner owner, Extent extent, String name) {
    if (extent.table() instanceof SharedEdges shared) {
      var triples = new TreeSet<Long>();
      extent
          .holders(extent.property(name))
          .forEach(edge -> triples.add(shared.tripleOf(edge, LATEST)));
      var edgesOf =
          Arrays.stream(extent.rows())
              .boxed()
              .collect(Collectors.groupingBy(edge -> shared.tripleOf(edge, LATEST)));
      for (long triple : triples) {
        StoredRelation relation =
            StoredRelation.create(
                catalog,
                shared.sourceTable(triple),
                owner.name(),
                shared.targetTable(triple),
                Edges.Shape.DIRECTED);
        int[] edges =
            requireNonNull(edgesOf.get(triple)).stream().mapToInt(Integer::intValue).toArray();
        EdgeMove.move(catalog, graph, edges, (ManyValuedRelation) relation);
      }
    } else if (!extent.isHome()) {
      graph.declare(new Nodes(owner.name(), null, List.of(Column.undeclared(name)), List.of()));
    }
  }

  private void convert(Extent extent, Column column) {
    StoredProperty property = requireNonNull(extent.property(column.name()));
    if (!extent.isHome()) {
      for (int row : extent.holders(property).toArray()) {
        Object value = converted(property, row, column.type());
        if (!value.equals(property.get(row, LATEST))) {
          graph.set(property, row, value);
        }
      }
    } else if (!isDeclaredAs(property, column)) {
      if (property.role == StoredProperty.Role.KEY) {
        var table = (StoredNodes) extent.table();
        table.dropKey();
        PropertyRewrite.makeKey(table, column, value -> requireNonNull(as(column.type(), value)));
      } else {
        PropertyRewrite.replace(
            property, column, property.role, value -> requireNonNull(as(column.type(), value)));
      }
    }
  }

  private void requireConvertible(Owner owner, Extent extent, Column column) {
    StoredProperty property = requireNonNull(extent.property(column.name()));
    if (extent.isHome() && isDeclaredAs(property, column)) {
      return;
    }
    if (property.isDerived()) {
      throw new SchemaException(property + " is derived, and so always an INT.");
    }
    if (extent.isHome()) {
      derived.requireUnread(property);
      if (property.role == StoredProperty.Role.KEY && !PropertyRewrite.canBeKey(column)) {
        throw new SchemaException(
            "%s is a key, which must be a LONG or a plain STRING. Drop the key first."
                .formatted(property));
      }
    }
    for (int row : extent.holders(property).toArray()) {
      Object value = requireNonNull(property.get(row, LATEST));
      Object converted = as(column.type(), value);
      if (converted == null) {
        throw new SchemaException(
            "%s.%s cannot hold %s values, because one of its values is %s. Change or remove that first."
                .formatted(owner, column.name(), column.type(), Values.quote(value)));
      }
      if (!extent.isHome()) {
        property.requireFits(row, converted);
      }
    }
  }

  /** What a row of another owner's table is to hold, where that owner's type has the last word. */
  private static Object converted(StoredProperty property, int row, Type type) {
    return property.coerce(
        row, requireNonNull(as(type, requireNonNull(property.get(row, LATEST)))));
  }

  /** The equal value of a type, or null if there is none. */
  private static @Nullable Object as(Type type, Object value) {
    if (type != Type.INT && type != Type.LONG && type != Type.DOUBLE) {
      return StoredProperty.accepts(type, value) ? value : null;
    }
    boolean isWhole =
        value instanceof Double real
            && ValueOrder.equal(real, real.longValue())
            && !real.equals(-0.0);
    OptionalLong number =
        Values.toNumber(
            type, isWhole && type != Type.DOUBLE ? (Object) ((Double) value).longValue() : value);
    return number.isPresent() ? Values.fromNumber(type, number.getAsLong()) : null;
  }
}
