package org.kithdb.internal.algorithm;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.agrona.collections.Int2ObjectHashMap;
import org.jspecify.annotations.Nullable;
import org.kithdb.Direction;
import org.kithdb.ReadTx;
import org.kithdb.error.KithException;
import org.kithdb.internal.catalog.Ids;
import org.kithdb.query.Changes;
import org.kithdb.query.QueryResult;

/** Weighted, undirected links between a graph's nodes, which it numbers as a selection does. */
public final class Links {
  /** Takes the node at the far end of a link. */
  interface Visitor {
    void visit(int neighbour, double weight);
  }

  /** Lists some of a node's links. */
  private interface Source {
    void visit(int node, Visitor visitor);
  }

  private record Listed(int neighbour, double weight, @Nullable Listed next) {}

  /** Bound while a statement computes links, which could otherwise start searches without end. */
  private static final ScopedValue<Boolean> COMPUTING = ScopedValue.newInstance();

  private final Selection graph;
  private final Int2ObjectHashMap<Listed> listed = new Int2ObjectHashMap<>();
  private final List<Source> sources = new ArrayList<>();

  /** Starts with no links. */
  public Links(ReadTx tx) {
    graph = Selection.along(tx, null);
  }

  /** Adds the edges of these types, or all edges, at a cost of 1. */
  public void addStored(@Nullable List<String> types) {
    var reader = new NeighbourReader(Selection.along(graph.tx, types), graph.tx, Direction.BOTH);
    sources.add((node, visitor) -> reader.visit(node, (next, _, _) -> visitor.visit(next, 1)));
  }

  /** Adds a link between the nodes with these ids. */
  public void add(long fromId, long toId, double weight) {
    requireCost(fromId, toId, weight);
    int from = node(fromId);
    int to = node(toId);
    listed.put(from, new Listed(to, weight, listed.get(from)));
    listed.put(to, new Listed(from, weight, listed.get(to)));
  }

  /** Adds the links that a statement returns when it is given a {@code $nodeId}. */
  public void addComputed(String statement) {
    if (COMPUTING.isBound()) {
      throw new KithException("A linksOf statement cannot start a search that has one too.");
    }
    sources.add((node, visitor) -> compute(statement, id(node), visitor));
  }

  /** The distinct nodes that have these ids. */
  public int[] nodes(List<Long> ids) {
    return ids.stream().mapToInt(this::node).distinct().toArray();
  }

  /** A node's {@link org.kithdb.Entity#id}. */
  public long id(int node) {
    return graph.id(node);
  }

  void visit(int node, Visitor visitor) {
    for (Listed link = listed.get(node); link != null; link = link.next()) {
      visitor.visit(link.neighbour(), link.weight());
    }
    sources.forEach(source -> source.visit(node, visitor));
  }

  private void compute(String statement, long id, Visitor visitor) {
    QueryResult result =
        ScopedValue.where(COMPUTING, true)
            .call(() -> graph.tx.query(statement, Map.of("nodeId", id)));
    if (!result.changes().equals(Changes.NONE)) {
      graph.tx.cancel();
      throw new KithException("The linksOf statement changed the graph. It may only read.");
    }
    int neighbours = result.columns().indexOf("nodeId");
    int weights = result.columns().indexOf("weight");
    if (neighbours < 0 || weights < 0) {
      throw new KithException(
          "The linksOf statement must return nodeId and weight, not %s."
              .formatted(result.columns()));
    }
    for (List<@Nullable Object> row : result.rows()) {
      if (!(row.get(neighbours) instanceof Long next && row.get(weights) instanceof Number cost)) {
        throw new KithException(
            "For node %s, linksOf returned %s. It must give an id as nodeId and a number as weight."
                .formatted(id, row));
      }
      requireCost(id, next, cost.doubleValue());
      visitor.visit(node(next), cost.doubleValue());
    }
  }

  private int node(long id) {
    long place = graph.tx.resolve(id);
    int node = place == Ids.NULL ? ReadTx.NONE : graph.number(place);
    if (node == ReadTx.NONE) {
      throw new KithException("No node has the nodeId %s.".formatted(id));
    }
    return node;
  }

  private static void requireCost(long from, long to, double weight) {
    if (!(weight > 0 && Double.isFinite(weight))) {
      throw new KithException(
          "The link from node %s to node %s weighs %s. A weight must be a finite number above zero."
              .formatted(from, to, weight));
    }
  }
}
