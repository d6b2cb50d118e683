package org.kithdb.internal.named;

import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.kithdb.Edge;
import org.kithdb.Entity;
import org.kithdb.Node;
import org.kithdb.WriteTx;
import org.kithdb.error.ConstraintException;
import org.kithdb.error.SchemaException;
import org.kithdb.internal.catalog.StoredNodes;
import org.kithdb.internal.catalog.StoredRelation;
import org.kithdb.internal.value.Values;
import org.kithdb.schema.Edges;
import org.kithdb.schema.NodeTable;
import org.kithdb.schema.Nodes;
import org.kithdb.schema.Property;
import org.kithdb.schema.Relation;
import org.kithdb.schema.Table;
import org.kithdb.schema.Type;

/** The methods of {@link WriteTx} that go by name. An unknown name is declared on the way. */
public final class NamedWrites {
  private NamedWrites() {}

  public static Node createNode(WriteTx tx, String label, Map<String, ?> properties) {
    if (tx.schema().findTable(label).isEmpty()) {
      tx.declare(Nodes.of(label));
    }
    NodeTable table = tx.schema().table(label);
    // Sorted, since the order of declaration would otherwise change from run to run.
    Map<String, ?> values = new TreeMap<>(properties);
    Property key = table.key().orElse(null);
    int row = key == null ? tx.addNode(table) : addNode(tx, table, key, values.remove(key.name()));
    return fill(tx, new NamedNode(tx, table, row), values);
  }

  private static int addNode(WriteTx tx, NodeTable table, Property key, @Nullable Object value) {
    return switch (value) {
      case String text when key.type() == Type.STRING -> tx.addNode(table, text);
      case Long number when key.type() == Type.LONG -> tx.addNode(table, number);
      case Integer number when key.type() == Type.LONG -> tx.addNode(table, number);
      case null, default ->
          throw new SchemaException(
              "A %s needs a %s for its key, %s, and was given %s."
                  .formatted(table, key.type(), key.name(), Values.quote(value)));
    };
  }

  public static Edge createEdge(
      WriteTx tx, Node source, String type, Node target, Map<String, ?> properties) {
    String from = own(tx, source).table().name();
    String to = own(tx, target).table().name();
    if (tx.schema().findRelation(from, type, to).isEmpty()) {
      tx.declare(Edges.of(from, type, to));
    }
    Relation relation = tx.schema().relation(from, type, to);
    int row = tx.addEdge(relation, source.row(), target.row());
    return fill(tx, new NamedEdge(tx, relation, row), new TreeMap<>(properties));
  }

  private static <E extends Entity> E fill(WriteTx tx, E entity, Map<String, ?> properties) {
    try {
      properties.forEach((name, value) -> set(tx, entity, name, value));
    } catch (ConstraintException | SchemaException refused) {
      delete(tx, entity);
      throw refused;
    }
    return entity;
  }

  public static void set(WriteTx tx, Entity entity, String name, @Nullable Object value) {
    Table table = own(tx, entity).table();
    if (entity instanceof NamedEdge edge && !edge.exists()) {
      throw new ConstraintException(edge + " has been deleted, so it cannot be changed.");
    }
    if (table.findProperty(name).isEmpty()) {
      if (value == null) {
        return;
      }
      tx.declare(
          table instanceof StoredRelation relation
              ? relation.declaration().property(name, Type.ANY)
              : Nodes.of(table.name()).property(name, Type.ANY));
    }
    tx.set(table.property(name), entity.row(), value);
  }

  public static void setLabel(WriteTx tx, Node node, String label, boolean present) {
    var table = (StoredNodes) own(tx, node).table();
    if (label.equals(NodeTable.UNLABELLED)) {
      throw new SchemaException(
          "%s stands for no label, so it cannot be added or removed.".formatted(label));
    }
    boolean isMain = table.name().equals(label);
    String extra = isMain ? NodeTable.UNLABELLED : label;
    boolean set = present != isMain;
    if (set || table.hasLabel(extra)) {
      tx.declare(Nodes.of(table.name()).extraLabel(extra));
      tx.setLabel(table.label(extra), node.row(), set);
    }
  }

  public static boolean delete(WriteTx tx, Entity entity) {
    return switch (own(tx, entity)) {
      case Node node -> tx.deleteNode(node.table(), node.row());
      case Edge edge -> ((NamedEdge) edge).exists() && tx.deleteEdge(edge.table(), edge.row());
    };
  }

  /** Refuses what another transaction found, whose row may hold something else by now. */
  private static <E extends Entity> E own(WriteTx tx, E entity) {
    if (entity instanceof NamedEntity<?> named && named.tx.equals(tx)) {
      return entity;
    }
    throw new IllegalArgumentException(
        entity + " came from another transaction. Find it again in this one, by its key or id.");
  }
}
