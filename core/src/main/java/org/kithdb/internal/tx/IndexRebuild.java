package org.kithdb.internal.tx;

import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.kithdb.internal.catalog.Catalog;
import org.kithdb.internal.catalog.SchemaView;
import org.kithdb.internal.catalog.StoredTable;
import org.kithdb.schema.Drop;
import org.kithdb.schema.Owner;
import org.kithdb.schema.Rule;
import org.kithdb.schema.Scope;

/**
 * Carries indexes and constraints across an alteration: it drops those that are touched, and
 * declares them again afterwards. So each is checked against the data that results.
 */
final class IndexRebuild {
  private final Catalog catalog;
  private final SchemaView schema;
  private final Mutations graph;

  IndexRebuild(Catalog catalog, SchemaView schema, Mutations graph) {
    this.catalog = catalog;
    this.schema = schema;
    this.graph = graph;
  }

  /** Whether an index or a constraint is on a label or a type. */
  boolean covers(Owner owner) {
    return !select(index -> ownerOf(index).equals(owner)).isEmpty();
  }

  void dropAllOf(Owner owner) {
    select(index -> ownerOf(index).equals(owner)).forEach(this::drop);
  }

  void dropAllOn(Owner owner, String property) {
    select(index -> ownerOf(index).equals(owner) && propertiesOf(index).contains(property))
        .forEach(this::drop);
  }

  /** For a change to some properties in some tables, whichever labels or types their rows have. */
  void aroundValues(List<Extent> extents, Set<String> properties, Runnable change) {
    if (!extents.isEmpty()) {
      around(reading(extents, properties), change, UnaryOperator.identity());
    }
  }

  /** For a new name of a label or a type. */
  void aroundRename(Owner owner, String to, Runnable change) {
    var renamed = new Owner(to, owner.isLabel());
    around(
        index -> ownerOf(index).equals(owner) || ownerOf(index).equals(renamed),
        change,
        index -> redeclared(index, to, propertiesOf(index)));
  }

  /** For a new name of a property. */
  void aroundRename(
      Owner owner, String property, String to, List<Extent> extents, Runnable change) {
    Predicate<Rule> follows =
        index -> ownerOf(index).equals(owner) && propertiesOf(index).contains(property);
    if (!extents.isEmpty() || !select(follows).isEmpty()) {
      around(
          follows.or(reading(extents, Set.of(property, to))),
          change,
          index ->
              follows.test(index)
                  ? redeclared(
                      index,
                      owner.name(),
                      propertiesOf(index).stream()
                          .map(name -> name.equals(property) ? to : name)
                          .toList())
                  : index);
    }
  }

  private void around(Predicate<Rule> touched, Runnable change, UnaryOperator<Rule> after) {
    List<Rule> indexes = select(touched);
    // Also a change of values alone must be logged.
    catalog.structureChanged();
    indexes.forEach(this::drop);
    change.run();
    indexes.stream().map(after).forEach(graph::declare);
  }

  private Predicate<Rule> reading(List<Extent> extents, Set<String> properties) {
    Set<StoredTable> tables = extents.stream().map(Extent::table).collect(Collectors.toSet());
    return index ->
        propertiesOf(index).stream().anyMatch(properties::contains)
            && Extent.of(schema, ownerOf(index)).stream()
                .map(Extent::table)
                .anyMatch(tables::contains);
  }

  private List<Rule> select(Predicate<Rule> wanted) {
    return schema.declarations(Rule.class).stream().filter(wanted).toList();
  }

  private void drop(Rule index) {
    graph.declare(new Drop(index.name()));
  }

  private static Owner ownerOf(Rule index) {
    return new Owner(index.scope().label(), !index.scope().onEdges());
  }

  private static List<String> propertiesOf(Rule index) {
    return index.scope().properties();
  }

  /**
   * One that has its default name gets the new default, which frees the old one for its namesake.
   */
  private static Rule redeclared(Rule index, String owner, List<String> properties) {
    Rule moved = index.with(new Scope(index.scope().onEdges(), owner, properties), index.name());
    return index.hasDefaultName() ? moved.with(moved.scope(), moved.defaultName()) : moved;
  }
}
