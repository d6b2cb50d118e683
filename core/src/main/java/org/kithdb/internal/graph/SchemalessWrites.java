package org.kithdb.internal.graph;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.kithdb.ReadTx;
import org.kithdb.WriteTx;
import org.kithdb.error.ConstraintException;
import org.kithdb.error.SchemaException;
import org.kithdb.internal.catalog.Ids;
import org.kithdb.internal.catalog.StoredNodes;
import org.kithdb.internal.catalog.StoredProperty;
import org.kithdb.internal.catalog.StoredRelation;
import org.kithdb.internal.catalog.StoredTable;
import org.kithdb.internal.value.ValueOrder;
import org.kithdb.internal.value.Values;
import org.kithdb.schema.Column;
import org.kithdb.schema.Edges;
import org.kithdb.schema.NodeTable;
import org.kithdb.schema.Nodes;
import org.kithdb.schema.Property;
import org.kithdb.schema.Relation;
import org.kithdb.schema.Schema;
import org.kithdb.schema.Type;

/** The writes of a {@link GraphWriter}, in terms of declarations and rows. */
final class SchemalessWrites {
  private SchemalessWrites() {}

  static long createNode(
      GraphWriter tx, List<String> labels, Map<String, ? extends @Nullable Object> properties) {
    NodeTable table = placeNode(tx, labels);
    long node = addNode(tx, table, properties);
    if (node == Ids.NULL) {
      Property key = table.key().orElseThrow();
      throw new SchemaException(
          "A %s needs a %s for its key, %s, and was given %s."
              .formatted(table, key.type(), key.name(), Values.quote(properties.get(key.name()))));
    }
    return fill(tx, node, labels, properties);
  }

  static NodeTable placeNode(GraphWriter tx, List<String> labels) {
    Schema schema = tx.schema();
    String name = TablePlacement.choose(labels, schema);
    if (schema.findTable(name).isEmpty()) {
      tx.declare(Nodes.of(name));
    }
    return schema.table(name);
  }

  static long addNode(
      WriteTx tx, NodeTable table, Map<String, ? extends @Nullable Object> properties) {
    Property key = table.key().orElse(null);
    if (key == null) {
      return Ids.of(table.id(), tx.addNode(table));
    }
    int row =
        switch (properties.get(key.name())) {
          case String text when key.type() == Type.STRING -> tx.addNode(table, text);
          case Long number when key.type() == Type.LONG -> tx.addNode(table, number);
          case Integer number when key.type() == Type.LONG -> tx.addNode(table, number);
          case null, default -> ReadTx.NONE;
        };
    return row == ReadTx.NONE ? Ids.NULL : Ids.of(table.id(), row);
  }

  static long createEdge(
      GraphWriter tx,
      long source,
      String type,
      long target,
      Map<String, ? extends @Nullable Object> properties) {
    Relation relation = placeEdge(tx, source, type, target);
    long edge = Ids.of(relation.id(), tx.addEdge(relation, Ids.row(source), Ids.row(target)));
    return fill(tx, edge, List.of(), properties);
  }

  static Relation placeEdge(GraphWriter tx, long source, String type, long target) {
    Schema schema = tx.schema();
    String from = requireNonNull(tx.findTable(source)).name();
    String to = requireNonNull(tx.findTable(target)).name();
    if (schema.findRelation(from, type, to).isEmpty()) {
      tx.declare(Edges.of(from, type, to));
    }
    return schema.relation(from, type, to);
  }

  private static long fill(
      GraphWriter tx,
      long id,
      List<String> labels,
      Map<String, ? extends @Nullable Object> properties) {
    try {
      labels.forEach(label -> setLabel(tx, id, label, true));
      properties.forEach((key, value) -> setProperty(tx, id, key, value));
    } catch (ConstraintException | SchemaException refused) {
      tx.delete(id);
      throw refused;
    }
    return id;
  }

  static boolean setProperty(GraphWriter tx, long id, String key, @Nullable Object value) {
    StoredTable table = requireNonNull(tx.findTable(id));
    int row = Ids.row(id);
    var property = (StoredProperty) table.findProperty(key).orElse(null);
    if (value == null && (property == null || tx.isNull(property, row))) {
      return false;
    }
    if (property == null) {
      declareProperties(tx, id, List.of(key));
      property = table.property(key);
    }
    if (property.role != StoredProperty.Role.KEY
        || !ValueOrder.equal(value, tx.get(property, row))) {
      tx.set(property, row, value);
    }
    return true;
  }

  static void declareProperties(GraphWriter tx, long id, List<String> keys) {
    StoredTable table = requireNonNull(tx.findTable(id));
    List<Column> columns = keys.stream().map(key -> new Column(key, Type.ANY, false)).toList();
    tx.declare(
        table instanceof StoredRelation relation
            ? new Edges(
                relation.source().name(),
                relation.type(),
                relation.target().name(),
                relation.declaration().shape(),
                columns)
            : new Nodes(table.name(), null, columns, List.of()));
  }

  static boolean setLabel(GraphWriter tx, long node, String label, boolean present) {
    if (label.equals(NodeTable.UNLABELLED)) {
      throw new SchemaException(
          "%s stands for no label, so it cannot be added or removed.".formatted(label));
    }
    if (tx.hasLabel(node, label) == present && tx.exists(node)) {
      return false;
    }
    var table = (StoredNodes) requireNonNull(tx.findTable(node));
    boolean isMain = table.name().equals(label);
    String bit = isMain ? NodeTable.UNLABELLED : label;
    if (!table.hasLabel(bit)) {
      tx.declare(Nodes.of(table.name()).extraLabel(bit));
    }
    tx.setLabel(table.label(bit), Ids.row(node), present != isMain);
    return true;
  }
}
