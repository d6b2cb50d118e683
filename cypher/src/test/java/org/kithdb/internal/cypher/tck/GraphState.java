package org.kithdb.internal.cypher.tck;

import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.kithdb.ReadTx;
import org.kithdb.internal.catalog.Ids;
import org.kithdb.internal.graph.GraphReader;
import org.kithdb.schema.NodeTable;
import org.kithdb.schema.Property;
import org.kithdb.schema.Relation;
import org.kithdb.schema.Table;

/**
 * The four sets whose differences the TCK calls side effects: nodes, relationships, the labels in
 * use, and each entity's keys and values. They are read from the store, and not through a query.
 */
final class GraphState {
  private final Set<Object> nodes = new HashSet<>();
  private final Set<Object> relationships = new HashSet<>();
  private final Set<Object> labels = new HashSet<>();
  private final Set<Object> properties = new HashSet<>();

  GraphState(ReadTx tx) {
    for (NodeTable table : tx.schema().tables()) {
      rows(tx, table)
          .forEach(
              row -> {
                nodes.add(entity(tx, table, row));
                addLabels(tx, table, row);
              });
    }
    for (Relation relation : tx.schema().relations()) {
      rows(tx, relation).forEach(row -> relationships.add(entity(tx, relation, row)));
    }
  }

  private static IntStream rows(ReadTx tx, Table table) {
    return IntStream.range(0, tx.rowLimit(table)).filter(row -> tx.exists(table, row));
  }

  /** Notes an entity's properties, and returns its identity. */
  private Object entity(ReadTx tx, Table table, int row) {
    Object identity = List.of(table.id(), row);
    for (Property property : table.properties()) {
      Object value = tx.get(property, row);
      if (value != null) {
        properties.add(List.of(identity, property.name(), value));
      }
    }
    return identity;
  }

  private void addLabels(ReadTx tx, NodeTable table, int row) {
    labels.addAll(GraphReader.of(tx).labels(Ids.of(table.id(), row)));
  }

  /** Such as {@code +nodes=2}, without those that are zero. */
  Map<String, Long> changesSince(GraphState before) {
    Map<String, Long> changes = new TreeMap<>();
    count(changes, "nodes", before.nodes, nodes);
    count(changes, "relationships", before.relationships, relationships);
    count(changes, "labels", before.labels, labels);
    count(changes, "properties", before.properties, properties);
    return changes;
  }

  private static void count(
      Map<String, Long> changes, String name, Set<Object> before, Set<Object> after) {
    after.stream()
        .filter(item -> !before.contains(item))
        .forEach(_ -> changes.merge("+" + name, 1L, Long::sum));
    before.stream()
        .filter(item -> !after.contains(item))
        .forEach(_ -> changes.merge("-" + name, 1L, Long::sum));
  }
}
