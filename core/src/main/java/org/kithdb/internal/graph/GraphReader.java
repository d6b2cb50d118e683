package org.kithdb.internal.graph;

import static java.util.Objects.requireNonNull;
import static org.kithdb.ReadTx.NONE;

import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.kithdb.Direction;
import org.kithdb.Edge;
import org.kithdb.Entity;
import org.kithdb.Hit;
import org.kithdb.Node;
import org.kithdb.ReadTx;
import org.kithdb.internal.catalog.EdgeType;
import org.kithdb.internal.catalog.Element;
import org.kithdb.internal.catalog.Ids;
import org.kithdb.internal.catalog.LabelPredicate;
import org.kithdb.internal.catalog.SchemaView;
import org.kithdb.internal.catalog.SharedEdges;
import org.kithdb.internal.catalog.StoredNodes;
import org.kithdb.internal.catalog.StoredProperty;
import org.kithdb.internal.catalog.StoredRelation;
import org.kithdb.internal.catalog.StoredTable;
import org.kithdb.internal.disk.ScratchSpace;
import org.kithdb.internal.index.IndexCursor;
import org.kithdb.internal.index.IndexRange;
import org.kithdb.internal.index.Rules;
import org.kithdb.internal.index.ValueIndex;
import org.kithdb.internal.store.KeyTable;
import org.kithdb.internal.store.Version;
import org.kithdb.query.QueryResult;
import org.kithdb.schema.NodeTable;
import org.kithdb.schema.Property;
import org.kithdb.schema.Type;

/**
 * What the engine offers the modules above it, beyond the public API: nodes and edges by their
 * {@linkplain Ids ids} within a transaction, whichever table holds them. Every transaction is one.
 */
public interface GraphReader extends ReadTx {
  static GraphReader of(ReadTx tx) {
    return (GraphReader) tx;
  }

  @Override
  SchemaView schema();

  /** Where a query can keep what does not fit in memory. */
  ScratchSpace scratch();

  /** The table that an id points into, if this transaction has it. */
  @Nullable StoredTable findTable(long id);

  /** Reads the catalog's elements directly, at this transaction's version. */
  <T extends @Nullable Object> T atVersion(Function<Version, T> read);

  /** How many threads a {@link #scan} could have now. */
  int scanThreads();

  /** The id of the node or edge in a row. */
  long idOf(StoredTable table, int row);

  /** The id that users see, also for what this transaction has deleted. */
  long publicId(long id);

  /** The id of the node or edge that users know by a number, or {@link Ids#NULL} if none is. */
  long resolve(long publicId);

  /** Whether a property's column holds every value whole, so that its cells order them. */
  boolean isPacked(StoredProperty property);

  /** See {@link SharedEdges#visit(long, boolean, EdgeType, long, Version, SharedEdges.Visitor)}. */
  void visitSharedEdges(
      long node,
      boolean outward,
      @Nullable EdgeType type,
      long neighbour,
      SharedEdges.Visitor visitor);

  private StoredTable table(long id) {
    return requireNonNull(findTable(id));
  }

  /** Whether an id is that of a node or an edge. */
  default boolean exists(long id) {
    StoredTable table = findTable(id);
    return table != null && exists(table, Ids.row(id)) && idOf(table, Ids.row(id)) == id;
  }

  /** A property of a node or an edge, or null. */
  default @Nullable Object property(long id, String key) {
    Property property = table(id).findProperty(key, commitNumber());
    return property == null ? null : get(property, Ids.row(id));
  }

  /**
   * What a function makes of a {@link #property}. It is given a list or an array as a list that is
   * read in place, which it must not keep.
   */
  default <T extends @Nullable Object> T inspect(
      long id, String key, Function<@Nullable Object, T> function) {
    StoredProperty property = table(id).findProperty(key, commitNumber());
    return atVersion(
        reader ->
            function.apply(
                property == null ? null : property.storage.view(Ids.row(id), reader.version)));
  }

  /** A new map of the properties that have values, from the oldest name to the newest. */
  default Map<String, Object> properties(long id) {
    StoredTable table = table(id);
    long commit = commitNumber();
    return atVersion(reader -> table.propertiesOf(Ids.row(id), commit, reader.version));
  }

  /** Whether a node that exists bears a label. */
  default boolean hasLabel(long node, String label) {
    LabelPredicate predicate = ((StoredNodes) table(node)).labelPredicate(label, commitNumber());
    return predicate != null && predicate.test(this, Ids.row(node));
  }

  /** The labels of a node that exists, with its table's own first. */
  default List<String> labels(long node) {
    var table = (StoredNodes) table(node);
    long commit = commitNumber();
    return atVersion(reader -> table.labelsOf(Ids.row(node), commit, reader.version));
  }

  /** See {@link LabelPredicate#count}. */
  default int count(LabelPredicate label) {
    return atVersion(reader -> label.count(reader.version));
  }

  /** See {@link LabelPredicate#scan}. */
  default int scan(LabelPredicate label, int from, int[] rows) {
    return atVersion(reader -> label.scan(from, rows, reader.version));
  }

  /** The indexes of a label or a type, which last as long as the schema's structure. */
  default List<ValueIndex> indexes(boolean onEdges, String label) {
    return Rules.indexes(schema().catalog(), onEdges, label, commitNumber());
  }

  /** A cursor for {@link #fetch}. A writer's may see later changes. */
  default IndexCursor seek(ValueIndex index, IndexRange range, boolean descending) {
    long commit = commitNumber();
    return atVersion(reader -> index.seek(range, descending, reader, commit));
  }

  /** See {@link IndexCursor#next(long[])}. */
  default int fetch(IndexCursor cursor, long[] ids) {
    return atVersion(_ -> cursor.next(ids));
  }

  /** The nodes or edges in a range of an index, by value and then by id. */
  default long[] findIds(ValueIndex index, IndexRange range) {
    long commit = commitNumber();
    return atVersion(reader -> index.seek(range, false, reader, commit).toArray());
  }

  /** Roughly how many {@link #findIds} would find. */
  default long estimate(ValueIndex index, IndexRange range) {
    return atVersion(reader -> index.estimate(range, reader.version));
  }

  /** As {@link #find(NodeTable, long)} for each key, but faster. */
  default int[] findAll(NodeTable table, long[] keys) {
    KeyTable index = ((StoredNodes) table).keyOf(Type.LONG, commitNumber()).table;
    return atVersion(reader -> index.findAll(keys, reader.version));
  }

  /** The nodes, in any table, that have a key and bear the label of a table that is keyed. */
  default long[] findByKey(String label, Object key) {
    SchemaView schema = schema();
    long commit = commitNumber();
    return atVersion(
        reader -> Rules.findByKey(schema.catalog(), schema.table(label), key, reader, commit));
  }

  /** The type of an edge. A shared edge that is deleted has none. */
  default String type(long edge) {
    StoredTable table = table(edge);
    Element named =
        table instanceof SharedEdges shared
            ? atVersion(reader -> shared.type(shared.tripleOf(Ids.row(edge), reader.version)))
            : table;
    return named.nameAt(commitNumber());
  }

  /** The node that an edge leaves, or {@link Ids#NULL} if it is deleted. */
  default long source(long edge) {
    return end(edge, true);
  }

  /** The node that an edge enters, or {@link Ids#NULL} if it is deleted. */
  default long target(long edge) {
    return end(edge, false);
  }

  private long end(long edge, boolean isSource) {
    StoredTable table = table(edge);
    int row = Ids.row(edge);
    if (table instanceof SharedEdges shared) {
      return atVersion(
          reader ->
              isSource ? shared.source(row, reader.version) : shared.target(row, reader.version));
    }
    var relation = (StoredRelation) table;
    int end = isSource ? source(relation, row) : target(relation, row);
    return end == NONE || idOf(relation, row) != edge
        ? Ids.NULL
        : Ids.of((isSource ? relation.source() : relation.target()).id, end);
  }

  /** A node's edges of some types, or of all if none is given. A loop comes once. */
  default long[] edges(long node, Direction direction, List<String> types) {
    return IncidentEdges.of(this, node, direction, types);
  }

  @Override
  default Optional<Node> node(long publicId) {
    long id = resolve(publicId);
    return findTable(id) instanceof StoredNodes
        ? Optional.of(new NamedNode(this, id))
        : Optional.empty();
  }

  @Override
  default Optional<Edge> edge(long publicId) {
    long id = resolve(publicId);
    return id == Ids.NULL || findTable(id) instanceof StoredNodes
        ? Optional.empty()
        : Optional.of(new NamedEdge(this, id));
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
  default List<Hit> searchText(String index, String query, int limit) {
    return IndexSearch.text(this, index, query, null, limit);
  }

  @Override
  default List<Hit> searchVectors(String index, float[] vector, int limit) {
    return IndexSearch.vectors(this, index, vector, limit, null);
  }

  @Override
  default List<Hit> searchVectors(
      String index, float[] vector, int limit, Collection<? extends Entity> among) {
    long[] ids =
        among.stream().mapToLong(entity -> NamedEntity.own(this, entity).place()).toArray();
    return IndexSearch.vectors(this, index, vector, limit, ids);
  }

  @Override
  default QueryResult query(String text, Map<String, ? extends @Nullable Object> parameters) {
    return Queries.run(this, text, parameters);
  }

  /** Runs a statement. An open writer can then repeat it whole, and need not keep the turn. */
  default <P> QueryResult queryAsOneStep(
      P parameters, BiFunction<ReadTx, P, QueryResult> statement) {
    return statement.apply(this, parameters);
  }
}
