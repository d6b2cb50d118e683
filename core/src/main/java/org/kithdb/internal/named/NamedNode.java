package org.kithdb.internal.named;

import java.util.ArrayList;
import java.util.List;
import org.kithdb.Direction;
import org.kithdb.Edge;
import org.kithdb.Node;
import org.kithdb.ReadTx;
import org.kithdb.internal.catalog.StoredNodes;
import org.kithdb.internal.catalog.StoredRelation;
import org.kithdb.schema.Label;
import org.kithdb.schema.NodeTable;

final class NamedNode extends NamedEntity<StoredNodes> implements Node {
  NamedNode(ReadTx tx, NodeTable table, int row) {
    super(tx, (StoredNodes) table, row);
  }

  @Override
  public NodeTable table() {
    return table;
  }

  @Override
  public List<String> labels() {
    var labels = new ArrayList<String>();
    if (tx.exists(table, row)) {
      if (!table.name().equals(NodeTable.UNLABELLED)) {
        labels.add(table.name());
      }
      for (Label label : table.labels()) {
        if (tx.hasLabel(label, row)) {
          if (label.name().equals(NodeTable.UNLABELLED)) {
            labels.remove(table.name());
          } else {
            labels.add(label.name());
          }
        }
      }
    }
    return List.copyOf(labels);
  }

  @Override
  public List<Edge> edges(Direction direction, String... types) {
    List<String> wanted = List.of(types);
    var edges = new ArrayList<Edge>();
    long commit = tx.commitNumber();
    for (StoredRelation relation : table.relations()) {
      if (relation.since <= commit && (wanted.isEmpty() || wanted.contains(relation.type()))) {
        addEdges(relation, relation.isUndirected() ? Direction.OUT : direction, edges);
      }
    }
    return List.copyOf(edges);
  }

  private void addEdges(StoredRelation relation, Direction direction, List<Edge> edges) {
    boolean outward = direction != Direction.IN && relation.source().equals(table);
    if (outward) {
      for (int edge : tx.edges(relation.out(), row)) {
        edges.add(new NamedEdge(tx, relation, edge));
      }
    }
    if (direction != Direction.OUT && relation.target().equals(table)) {
      for (int edge : tx.edges(relation.in(), row)) {
        if (!outward || tx.source(relation, edge) != row) {
          edges.add(new NamedEdge(tx, relation, edge));
        }
      }
    }
  }

  @Override
  public List<Node> neighbours(Direction direction, String... types) {
    return edges(direction, types).stream()
        .map(edge -> equals(edge.source()) ? edge.target() : edge.source())
        .toList();
  }
}
