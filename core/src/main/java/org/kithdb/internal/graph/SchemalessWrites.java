package org.kithdb.internal.graph;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.kithdb.ReadTx;
import org.kithdb.WriteTx;
import org.kithdb.error.ConstraintException;
import org.kithdb.error.SchemaException;
import org.kithdb.internal.catalog.Identifiers;
import org.kithdb.internal.catalog.Ids;
import org.kithdb.internal.catalog.StoredNodes;
import org.kithdb.internal.catalog.StoredProperty;
import org.kithdb.internal.catalog.StoredRelation;
import org.kithdb.internal.catalog.StoredTable;
import org.kithdb.internal.value.Values;
import org.kithdb.schema.NodeTable;
import org.kithdb.schema.Property;
import org.kithdb.schema.Type;

/** The writes of a {@link GraphWriter}, in terms of declarations and rows. */
final class SchemalessWrites {
  private SchemalessWrites() {}

  static long createNode(
      GraphWriter tx, List<String> labels, Map<String, ? extends @Nullable Object> properties) {
    NodeTable table = tx.placeNode(labels);
    long node = addNode(tx, table, properties);
    if (node == Ids.NULL) {
      Property key = table.key().orElseThrow();
      throw new SchemaException(
          "A %s needs a %s for its key, %s, and was given %s."
              .formatted(table, key.type(), key.name(), Values.quote(properties.get(key.name()))));
    }
    return fill(tx, node, labels, properties);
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
          case UUID id when key.type() == Type.STRING -> tx.addNode(table, id.toString());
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
    var from = (StoredNodes) requireNonNull(tx.findTable(source));
    var to = (StoredNodes) requireNonNull(tx.findTable(target));
    StoredRelation own = TablePlacement.ofEdge(tx, from, type, to);
    long edge =
        own == null
            ? tx.addSharedEdge(source, type, target)
            : tx.idOf(own, tx.addEdge(own, Ids.row(source), Ids.row(target)));
    return fill(tx, edge, List.of(), properties);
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
    StoredProperty property = table.findProperty(key, Long.MAX_VALUE);
    if (value == null && (property == null || tx.isNull(property, row))) {
      return false;
    }
    tx.set(property != null ? property : tx.propertyFor(table, key), row, value);
    return true;
  }

  static boolean setLabel(GraphWriter tx, long node, String label, boolean present) {
    Identifiers.requireValid(label);
    if (tx.hasLabel(node, label) == present && tx.exists(node)) {
      return false;
    }
    var table = (StoredNodes) requireNonNull(tx.findTable(node));
    boolean isOwn = table.nameAt(Long.MAX_VALUE).equals(label);
    tx.setLabel(
        tx.labelFor(table, isOwn ? NodeTable.UNLABELLED : label), Ids.row(node), present != isOwn);
    return true;
  }
}
