package org.kithdb;

import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.kithdb.schema.Declaration;
import org.kithdb.schema.Label;
import org.kithdb.schema.NodeTable;
import org.kithdb.schema.Property;
import org.kithdb.schema.Relation;

/**
 * A transaction that changes the graph and sees its own changes.
 *
 * <p>A change that is refused with a {@link org.kithdb.error.ConstraintException} or a {@link
 * org.kithdb.error.SchemaException} has no effect, and the transaction can go on. A cursor keeps
 * the list that it found when it was positioned, so a loop may change the edges that it walks. To
 * keep it, the next change to those lists takes up to 4 KiB more until the commit; a large
 * transaction should test for an edge with {@link #findEdge}.
 *
 * <p>Only Kith implements this interface, and a later release may add methods to it.
 */
public interface WriteTx extends ReadTx {
  /**
   * Extends the schema, building any index or derived data over the rows that exist. Repeating a
   * declaration does nothing. If one is refused after another has been applied, or because the data
   * does not allow it, the transaction can only roll back.
   */
  void declare(Iterable<? extends Declaration> declarations);

  /** As {@link #declare(Iterable)}. */
  void declare(Declaration... declarations);

  /**
   * Creates a node. A label or a property that is not declared yet is declared, the property to
   * hold {@linkplain org.kithdb.schema.Type#ANY any value}. If the label has a primary key, it must
   * be among the properties. {@link NodeTable#UNLABELLED} gives a node with no label.
   */
  Node createNode(String label, Map<String, ?> properties);

  /** Creates an edge with no properties. */
  default Edge createEdge(Node source, String type, Node target) {
    return createEdge(source, type, target, Map.of());
  }

  /** Creates an edge, declaring its type and its properties as {@link #createNode} does. */
  Edge createEdge(Node source, String type, Node target, Map<String, ?> properties);

  /** Sets a property, declaring it as {@link #createNode} does. Null removes the value. */
  void setProperty(Entity entity, String property, @Nullable Object value);

  /** Gives a node a label, declaring it if need be. */
  void addLabel(Node node, String label);

  /** Takes a label from a node. That label's key, types and constraints no longer bind it. */
  void removeLabel(Node node, String label);

  /** Deletes an edge, or a node and all its edges. Returns false if it was deleted already. */
  boolean delete(Entity entity);

  /** Adds a node to a table that has no primary key, and returns its row. */
  int addNode(NodeTable table);

  /** Adds a node with a primary key that no other has, and returns its row. */
  int addNode(NodeTable table, long key);

  /** Adds a node with a primary key that no other has, and returns its row. */
  int addNode(NodeTable table, String key);

  /** Deletes a node and all its edges. Returns false if there was no such node. */
  boolean deleteNode(NodeTable table, int node);

  /** Adds an edge between two nodes that exist, and returns its row. */
  int addEdge(Relation relation, int source, int target);

  /** Deletes an edge. Returns false if there was no such edge. */
  boolean deleteEdge(Relation relation, int edge);

  /** Sets a property to a value of the class that its type names, or to null. */
  void set(Property property, int row, @Nullable Object value);

  /** Sets an {@code INT}, or a {@code DATE} in days since 1970, without boxing. */
  void setInt(Property property, int row, int value);

  /** Sets a {@code LONG}, or a {@code DATETIME} in milliseconds since 1970, without boxing. */
  void setLong(Property property, int row, long value);

  /** Gives a node one of its table's extra labels, or takes it away. */
  void setLabel(Label label, int node, boolean present);
}
