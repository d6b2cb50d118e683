package org.kithdb;

import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.kithdb.query.QueryResult;
import org.kithdb.schema.Adjacency;
import org.kithdb.schema.Label;
import org.kithdb.schema.NodeTable;
import org.kithdb.schema.Property;
import org.kithdb.schema.Relation;
import org.kithdb.schema.Schema;
import org.kithdb.schema.Table;

/**
 * A view of the graph as of one commit, for one thread.
 *
 * <p>There are two ways in, which mix freely. The methods that take names, such as {@link
 * #findNode(String, Object)}, give {@link Node} and {@link Edge} objects, and find nothing for a
 * name that was never used. The methods that take the handles of a {@link Schema} work on rows, and
 * allocate nothing.
 *
 * <p>A node or an edge is a row of its {@link Table}. After it is deleted, a later transaction may
 * give the row to another. An edge of a type that was not declared may change its row when a
 * transaction commits, or declares that type. Reading a row that does not exist, {@link #NONE}
 * included, gives null, zero or an empty list, so lookups can be chained. Using a transaction or
 * its cursors after it has ended throws {@link IllegalStateException}.
 *
 * <p>Only Kith implements this interface, and a later release may add methods to it.
 */
public interface ReadTx {
  /** No row. */
  int NONE = -1;

  /**
   * The tables and lists that this transaction sees. A property declared later reads as null, or 0.
   */
  Schema schema();

  /** The commit that a reader sees, or the number that a writer's commit will have. */
  long commitNumber();

  /**
   * Makes this transaction's next read or change throw {@link org.kithdb.error.CancelledException}.
   * A cursor may first finish the block that it is in. Unlike the other methods, it may be called
   * from any thread, at any time.
   */
  void cancel();

  /** The node with this {@linkplain Entity#id id}. */
  Optional<Node> node(long id);

  /** The edge with this {@linkplain Entity#id id}. */
  Optional<Edge> edge(long id);

  /** The nodes that bear a label, as their main one or an extra one. Read as they are consumed. */
  Stream<Node> nodes(String label);

  /** The node that bears this label and has this primary key. */
  Optional<Node> findNode(String label, Object key);

  /** The first of {@link #findNodes}. */
  default Optional<Node> findNode(String label, String property, Object value) {
    return findNodes(label, property, value).stream().findFirst();
  }

  /** The nodes with this label whose property equals {@code value}, as {@link #findAll} has it. */
  List<Node> findNodes(String label, String property, Object value);

  /** The nodes with this label whose property lies in a range, as {@link #findBetween} has it. */
  List<Node> findNodesBetween(
      String label, String property, @Nullable Object min, @Nullable Object max);

  /**
   * The best matches of a {@link org.kithdb.schema.FullTextIndex}, at most {@code limit} and the
   * best first. The query is in Lucene's classic syntax, such as {@code title:fox AND "red door"}.
   *
   * @throws IllegalArgumentException if the query is not in that syntax
   */
  List<Hit> searchText(String index, String query, int limit);

  /**
   * The nearest vectors of a {@link org.kithdb.schema.VectorIndex}, at most {@code limit} and the
   * nearest first. The search is approximate: in a large index it may miss a few.
   *
   * @throws IllegalArgumentException if the index could not hold this vector
   */
  List<Hit> searchVectors(String index, float[] vector, int limit);

  /** As {@link #searchVectors(String, float[], int)}, among some nodes or edges, and exact. */
  List<Hit> searchVectors(
      String index, float[] vector, int limit, Collection<? extends Entity> among);

  /** Runs a Cypher statement that has no parameters. */
  default QueryResult query(String text) {
    return query(text, Map.of());
  }

  /**
   * Runs a Cypher statement, which needs the {@code kith-cypher} module. One that writes needs a
   * {@link WriteTx}. If it fails after a change, that transaction can only roll back.
   */
  QueryResult query(String text, Map<String, ? extends @Nullable Object> parameters);

  /** The number of nodes or edges in a table. */
  int count(Table table);

  /** A bound above all of a table's rows, for scans and for sizing arrays. */
  int rowLimit(Table table);

  /** Whether a row holds a node or an edge. */
  boolean exists(Table table, int row);

  /** The node with this primary key, or {@link #NONE}. */
  int find(NodeTable table, long key);

  /** The node with this primary key, or {@link #NONE}. */
  int find(NodeTable table, String key);

  /**
   * The rows whose property equals {@code value}, ascending, by an index if there is one. Numbers
   * are compared exactly across {@code Integer}, {@code Long} and {@code Double}.
   */
  int[] findAll(Property property, Object value);

  /**
   * The rows whose property lies from {@code min} to {@code max}, both included, in order of value.
   * The bounds are numbers, dates, times or strings, and one may be null for no bound. Values of
   * other kinds are left out. They are found by an index if there is one.
   */
  int[] findBetween(Property property, @Nullable Object min, @Nullable Object max);

  /** A property's value, of the class that its type names, or null. */
  @Nullable Object get(Property property, int row);

  /** Whether a row has no value for a property. */
  boolean isNull(Property property, int row);

  /** A {@code BOOLEAN}; false for null. */
  boolean getBoolean(Property property, int row);

  /** An {@code INT}, or a {@code DATE} in days since 1970; 0 for null. */
  int getInt(Property property, int row);

  /** A {@code LONG}, or a {@code DATETIME} in milliseconds since 1970; 0 for null. */
  long getLong(Property property, int row);

  /** A {@code DOUBLE}; 0 for null. */
  double getDouble(Property property, int row);

  /** A {@code STRING}, or null. */
  @Nullable String getString(Property property, int row);

  /** Whether a node bears one of its table's extra labels. */
  boolean hasLabel(Label label, int node);

  /** The node that an edge leaves, or {@link #NONE}. */
  int source(Relation relation, int edge);

  /**
   * The node that an edge enters, or {@link #NONE}. A single-valued edge has its source's row, so
   * {@code target(hasCreator, message)} follows one in a single read.
   */
  int target(Relation relation, int edge);

  /** An edge from one node to another (either way round, if undirected), or {@link #NONE}. */
  int findEdge(Relation relation, int source, int target);

  /** The length of a node's list, in constant time. */
  int degree(Adjacency adjacency, int node);

  /** Opens a cursor, which can then visit any number of nodes' lists without allocating. */
  EdgeCursor cursor(Adjacency adjacency);

  /** A copy of the rows of the edges in a node's list, in the list's order. */
  int[] edges(Adjacency adjacency, int node);

  /**
   * Visits the numbers from 0 up to {@code size}, such as a table's rows, on all cores, and returns
   * the workers, at least one, for their results to be merged.
   *
   * {@snippet :
   * tx.scan(tx.rowLimit(people), view -> (from, to) -> {
   *   for (int row = from; row < to; row++) degrees[row] = view.degree(knows.out(), row);
   * });
   * }
   *
   * <p>Each thread calls {@code newWorker} once, with its own view of this snapshot, and must read
   * through that view alone. What a view has lent lasts until this transaction ends. In a write
   * transaction, or inside another scan, the calling thread does all the work.
   */
  <W extends ScanWorker> List<W> scan(int size, Function<? super ReadTx, W> newWorker);

  /**
   * Lends working memory until this transaction ends. Every call gives another object, in the state
   * that its last borrower left it.
   */
  <T> T borrow(Scratch<T> kind);
}
