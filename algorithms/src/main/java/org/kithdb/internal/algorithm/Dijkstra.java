package org.kithdb.internal.algorithm;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.kithdb.Direction;
import org.kithdb.internal.algorithm.Selection.Hop;
import org.kithdb.internal.algorithm.Selection.Part;
import org.kithdb.internal.search.NodeQueue;
import org.kithdb.schema.Adjacency;
import org.kithdb.schema.Relation;
import org.kithdb.traverse.PathCursor;
import org.kithdb.traverse.ShortestPaths;

/** Dijkstra's algorithm across tables and relations, which the traversal kit does not cross. */
public final class Dijkstra {
  private final Selection graph;
  private final NeighbourReader reader;
  private final @Nullable String weight;
  private final NodeQueue queue = new NodeQueue();
  private final BitSet settled = new BitSet();
  private final double[] costs;
  private final int[] previous;

  private Dijkstra(Selection graph, Direction direction, @Nullable String weight) {
    this.graph = graph;
    this.weight = weight;
    reader = new NeighbourReader(graph, graph.tx, direction);
    costs = new double[graph.size];
    previous = new int[graph.size];
    Arrays.fill(costs, Double.POSITIVE_INFINITY);
  }

  /** The steps of one shortest path; none if there is no way, or if the ends are one node. */
  public static List<TreeEdge> between(
      Selection graph, int from, int to, Direction direction, @Nullable String weight) {
    Part part = graph.partOf(from);
    Hop[] leaving = graph.hops(direction)[part.index()];
    if (weight == null
        && !graph.edges.hasShared()
        && leaving.length == 1
        && leaving[0].to().equals(part)) {
      return graph.partOf(to).equals(part) ? fromBothEnds(graph, leaving[0], from, to) : List.of();
    }
    return new Dijkstra(graph, direction, weight).find(from, to);
  }

  /** Along one hop that stays within a table, the kit reads far fewer edges. */
  private static List<TreeEdge> fromBothEnds(Selection graph, Hop hop, int from, int to) {
    Relation relation = hop.relation();
    Adjacency backward = hop.direction() == Direction.IN ? relation.out() : relation.in();
    int first = hop.to().first();
    PathCursor path =
        ShortestPaths.over(graph.tx, hop.lists(), backward).all(from - first, to - first);
    var steps = new ArrayList<TreeEdge>();
    if (path.next()) {
      for (int i = 1; i <= path.length(); i++) {
        steps.add(
            new TreeEdge(
                first + path.node(i - 1),
                first + path.node(i),
                relation.type(),
                hop.direction(),
                i));
      }
    }
    return steps;
  }

  private List<TreeEdge> find(int from, int to) {
    costs[from] = 0;
    queue.add(from, 0);
    while (!queue.isEmpty()) {
      int node = queue.removeCheapest();
      if (node == to) {
        return steps(from, to);
      }
      if (!settled.get(node)) {
        settled.set(node);
        reader.visit(node, (next, edge, _) -> relax(node, next, edge));
      }
    }
    return List.of();
  }

  private void relax(int node, int next, long edge) {
    double cost = costAfter(node, edge);
    if (cost < costs[next]) {
      assert !settled.get(next) : "a weight is negative";
      costs[next] = cost;
      previous[next] = node;
      queue.add(next, cost);
    } else if (cost == costs[next] && node < previous[next] && !settled.get(next)) {
      previous[next] = node;
    }
  }

  private double costAfter(int node, long edge) {
    return costs[node] + (weight == null ? 1 : Weights.of(graph.tx, edge, weight));
  }

  private List<TreeEdge> steps(int from, int to) {
    var steps = new ArrayList<TreeEdge>();
    for (int node = to; node != from; node = previous[node]) {
      steps.add(step(previous[node], node));
    }
    return steps.reversed();
  }

  private TreeEdge step(int from, int to) {
    var ways = new ArrayList<TreeEdge>();
    reader.visit(
        from,
        (next, edge, way) -> {
          if (next == to && costAfter(from, edge) == costs[to]) {
            ways.add(new TreeEdge(from, to, graph.tx.type(edge), way, costs[to]));
          }
        });
    return ways.stream().reduce(TreeEdge::preferred).orElseThrow();
  }
}
