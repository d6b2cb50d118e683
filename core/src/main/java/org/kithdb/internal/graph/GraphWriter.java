package org.kithdb.internal.graph;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.kithdb.Edge;
import org.kithdb.Entity;
import org.kithdb.Node;
import org.kithdb.ReadTx;
import org.kithdb.WriteTx;
import org.kithdb.error.ConstraintException;
import org.kithdb.internal.catalog.Catalog;
import org.kithdb.internal.catalog.Identifiers;
import org.kithdb.internal.catalog.Ids;
import org.kithdb.internal.catalog.StoredLabel;
import org.kithdb.internal.catalog.StoredNodes;
import org.kithdb.internal.catalog.StoredProperty;
import org.kithdb.internal.catalog.StoredTable;
import org.kithdb.internal.index.ConstraintChecker;
import org.kithdb.schema.NodeTable;

/**
 * The one way to write without a schema, for Java, Cypher and imports alike. It places what is new,
 * and declares each name on its first use. Every write transaction is one.
 */
public interface GraphWriter extends GraphReader, WriteTx {
  static GraphWriter of(ReadTx tx) {
    return (GraphWriter) tx;
  }

  /** Creates a node and returns its id. A null value is left out. A refusal leaves no node. */
  default long createNode(List<String> labels, Map<String, ? extends @Nullable Object> properties) {
    return SchemalessWrites.createNode(this, labels, properties);
  }

  /** Creates an edge and returns its id. A null value is left out. A refusal leaves no edge. */
  default long createEdge(
      long source, String type, long target, Map<String, ? extends @Nullable Object> properties) {
    return SchemalessWrites.createEdge(this, source, type, target, properties);
  }

  Catalog catalog();

  /** Until the result is closed, properties that are unique together may repeat. */
  ConstraintChecker.Statement beginStatement();

  /** Throws if they still do, as a statement is about to end. */
  void checkStatement();

  /** A table's property, which is added if it is new. */
  StoredProperty propertyFor(StoredTable table, String name);

  /** As {@link StoredNodes#findLabel}, but adds the marks if they are new. */
  StoredLabel labelFor(StoredNodes table, String name);

  /** Adds an edge to the {@link SharedEdges}, and returns its id. Its triple has no relation. */
  long addSharedEdge(long source, String type, long target);

  /** The table for a new node, which is added if need be. */
  default NodeTable placeNode(List<String> labels) {
    labels.forEach(Identifiers::requireValid);
    return TablePlacement.ofNode(this, labels);
  }

  /**
   * Creates a node that has only its table's label and key, and returns its id. Returns {@link
   * Ids#NULL} if the table needs a key that the properties lack, or hold in another type.
   */
  default long createBareNode(NodeTable table, Map<String, ? extends @Nullable Object> properties) {
    return SchemalessWrites.addNode(this, table, properties);
  }

  /** Sets a property, or removes it for null. Returns false if there was nothing to remove. */
  default boolean setProperty(long id, String key, @Nullable Object value) {
    return SchemalessWrites.setProperty(this, id, key, value);
  }

  /** Gives a node a label or takes it away, and returns whether that changed it. */
  default boolean setLabel(long node, String label, boolean present) {
    return SchemalessWrites.setLabel(this, node, label, present);
  }

  /** Deletes an edge, or a node and all its edges. Returns false if there was none. */
  boolean delete(long id);

  @Override
  default Node createNode(String label, Map<String, ?> properties) {
    List<String> labels = label.equals(NodeTable.UNLABELLED) ? List.of() : List.of(label);
    // Sorted, since the order of declaration would otherwise change from run to run.
    return new NamedNode(this, createNode(labels, new TreeMap<String, Object>(properties)));
  }

  @Override
  default Edge createEdge(Node source, String type, Node target, Map<String, ?> properties) {
    long from = NamedEntity.own(this, source).place();
    long to = NamedEntity.own(this, target).place();
    return new NamedEdge(this, createEdge(from, type, to, new TreeMap<String, Object>(properties)));
  }

  @Override
  default void setProperty(Entity entity, String property, @Nullable Object value) {
    NamedEntity owner = NamedEntity.own(this, entity);
    if (!owner.exists()) {
      throw new ConstraintException(entity + " has been deleted, so it cannot be changed.");
    }
    setProperty(owner.place(), property, value);
  }

  @Override
  default void addLabel(Node node, String label) {
    setLabel(NamedEntity.own(this, node).place(), label, true);
  }

  @Override
  default void removeLabel(Node node, String label) {
    setLabel(NamedEntity.own(this, node).place(), label, false);
  }

  @Override
  default boolean delete(Entity entity) {
    NamedEntity doomed = NamedEntity.own(this, entity);
    return delete(doomed.place());
  }
}
