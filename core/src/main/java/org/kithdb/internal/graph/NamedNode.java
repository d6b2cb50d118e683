package org.kithdb.internal.graph;

import java.util.Arrays;
import java.util.List;
import org.kithdb.Direction;
import org.kithdb.Edge;
import org.kithdb.Node;
import org.kithdb.schema.NodeTable;

final class NamedNode extends NamedEntity implements Node {
  NamedNode(GraphReader tx, long id) {
    super(tx, id);
  }

  @Override
  public NodeTable table() {
    return (NodeTable) foundIn();
  }

  @Override
  public List<String> labels() {
    return exists() ? tx.labels(place()) : List.of();
  }

  @Override
  public List<Edge> edges(Direction direction, String... types) {
    return Arrays.stream(tx.edges(place(), direction, List.of(types)))
        .<Edge>mapToObj(edge -> new NamedEdge(tx, edge))
        .toList();
  }

  @Override
  public List<Node> neighbours(Direction direction, String... types) {
    return edges(direction, types).stream()
        .map(edge -> equals(edge.source()) ? edge.target() : edge.source())
        .toList();
  }
}
