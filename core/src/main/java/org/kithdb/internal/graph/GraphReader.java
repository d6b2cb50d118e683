package org.kithdb.internal.graph;

import static java.util.Objects.requireNonNull;
import static org.kithdb.ReadTx.NONE;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.kithdb.Direction;
import org.kithdb.Edge;
import org.kithdb.Node;
import org.kithdb.ReadTx;
import org.kithdb.internal.catalog.Ids;
import org.kithdb.internal.catalog.LabelPredicate;
import org.kithdb.internal.catalog.StoredNodes;
import org.kithdb.internal.catalog.StoredTable;
import org.kithdb.query.QueryResult;
import org.kithdb.schema.NodeTable;
import org.kithdb.schema.Property;
import org.kithdb.schema.Relation;

/**
 * What the engine offers the modules above it, beyond the public API: nodes and edges by their
 * {@linkplain Ids ids}, whichever table holds them. Every transaction is one.
 */
public interface GraphReader extends ReadTx {
  static GraphReader of(ReadTx tx) {
    return (GraphReader) tx;
  }

  /** The table that an id points into, if this transaction has it. */
  @Nullable StoredTable findTable(long id);

  private StoredTable table(long id) {
    return requireNonNull(findTable(id));
  }

  /** Whether a number is the id of a node or an edge. */
  default boolean exists(long id) {
    StoredTable table = findTable(id);
    return table != null && exists(table, Ids.row(id));
  }

  /** A property of a node or an edge, or null. */
  default @Nullable Object property(long id, String key) {
    Property property = table(id).findProperty(key).orElse(null);
    return property == null ? null : get(property, Ids.row(id));
  }

  /** A new map of the properties that have values, in order of declaration. */
  default Map<String, Object> properties(long id) {
    var values = new LinkedHashMap<String, Object>();
    for (Property property : table(id).properties()) {
      Object value = get(property, Ids.row(id));
      if (value != null) {
        values.put(property.name(), value);
      }
    }
    return values;
  }

  /** Whether a node that exists bears a label. */
  default boolean hasLabel(long node, String label) {
    LabelPredicate predicate = ((StoredNodes) table(node)).labelPredicate(label);
    return predicate != null && predicate.test(this, Ids.row(node));
  }

  /** The labels of a node that exists, with its table's own first. */
  default List<String> labels(long node) {
    return ((StoredNodes) table(node)).labelNames().filter(name -> hasLabel(node, name)).toList();
  }

  /** An edge's type. */
  default String type(long edge) {
    return ((Relation) table(edge)).type();
  }

  /** The node that an edge leaves, or {@link Ids#NULL} if it is deleted. */
  default long source(long edge) {
    var relation = (Relation) table(edge);
    int row = source(relation, Ids.row(edge));
    return row == NONE ? Ids.NULL : Ids.of(relation.source().id(), row);
  }

  /** The node that an edge enters, or {@link Ids#NULL} if it is deleted. */
  default long target(long edge) {
    var relation = (Relation) table(edge);
    int row = target(relation, Ids.row(edge));
    return row == NONE ? Ids.NULL : Ids.of(relation.target().id(), row);
  }

  /** A node's edges of some types, or of all if none is given. A loop comes once. */
  default long[] edges(long node, Direction direction, List<String> types) {
    return IncidentEdges.of(this, (StoredNodes) table(node), Ids.row(node), direction, types);
  }

  @Override
  default Optional<Node> node(long id) {
    return findTable(id) instanceof NodeTable && exists(id)
        ? Optional.of(new NamedNode(this, id))
        : Optional.empty();
  }

  @Override
  default Optional<Edge> edge(long id) {
    return findTable(id) instanceof Relation && exists(id)
        ? Optional.of(new NamedEdge(this, id))
        : Optional.empty();
  }

  @Override
  default Stream<Node> nodes(String label) {
    return NodeSearch.nodes(this, label);
  }

  @Override
  default Optional<Node> findNode(String label, Object key) {
    return NodeSearch.withKey(this, label, key);
  }

  @Override
  default List<Node> findNodes(String label, String property, Object value) {
    return NodeSearch.equal(this, label, property, value);
  }

  @Override
  default List<Node> findNodesBetween(
      String label, String property, @Nullable Object min, @Nullable Object max) {
    return NodeSearch.between(this, label, property, min, max);
  }

  @Override
  default QueryResult query(String text, Map<String, ? extends @Nullable Object> parameters) {
    return Queries.run(this, text, parameters);
  }
}
