package org.kithdb.internal.algorithm;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.kithdb.Direction;
import org.kithdb.EdgeCursor;
import org.kithdb.internal.algorithm.Selection.Lane;
import org.kithdb.internal.algorithm.Selection.Part;
import org.kithdb.schema.Adjacency;
import org.kithdb.schema.Property;
import org.kithdb.schema.Relation;
import org.kithdb.traverse.PathCursor;
import org.kithdb.traverse.ShortestPaths;

/** Dijkstra's algorithm across tables and relations, which the traversal kit does not cross. */
public final class PathSearch {
  private final Selection graph;
  private final Walker walker;
  private final @Nullable String weight;
  private final NodeQueue queue = new NodeQueue();
  private final BitSet settled = new BitSet();
  private final double[] costs;
  private final int[] previous;

  /** For each node, which of the lanes that leave its predecessor led to it. */
  private final int[] lanes;

  private PathSearch(Selection graph, Direction direction, @Nullable String weight) {
    this.graph = graph;
    this.weight = weight;
    walker = new Walker(graph, graph.tx, direction);
    costs = new double[graph.size];
    previous = new int[graph.size];
    lanes = new int[graph.size];
    Arrays.fill(costs, Double.POSITIVE_INFINITY);
  }

  /** The steps of one shortest path; none if there is no way, or if the ends are one node. */
  public static List<Step> between(
      Selection graph, int from, int to, Direction direction, @Nullable String weight) {
    Part part = graph.partOf(from);
    Lane[] leaving = graph.lanes(direction)[part.index()];
    if (weight == null && leaving.length == 1 && leaving[0].to().equals(part)) {
      return graph.partOf(to).equals(part) ? fromBothEnds(graph, leaving[0], from, to) : List.of();
    }
    return new PathSearch(graph, direction, weight).find(from, to);
  }

  /** Along one lane that stays within a table, the kit reads far fewer edges. */
  private static List<Step> fromBothEnds(Selection graph, Lane lane, int from, int to) {
    Relation relation = lane.relation();
    Adjacency backward = lane.direction() == Direction.IN ? relation.out() : relation.in();
    int first = lane.to().first();
    PathCursor path =
        ShortestPaths.over(graph.tx, lane.lists(), backward).all(from - first, to - first);
    var steps = new ArrayList<Step>();
    if (path.next()) {
      for (int i = 1; i <= path.length(); i++) {
        steps.add(new Step(first + path.node(i - 1), first + path.node(i), lane, i));
      }
    }
    return steps;
  }

  private List<Step> find(int from, int to) {
    costs[from] = 0;
    queue.add(from, 0);
    while (!queue.isEmpty()) {
      int node = queue.removeCheapest();
      if (node == to) {
        return steps(from, to);
      }
      if (!settled.get(node)) {
        settled.set(node);
        leave(node);
      }
    }
    return List.of();
  }

  private void leave(int node) {
    Part part = graph.partOf(node);
    for (int i = 0; i < walker.lanes[part.index()].length; i++) {
      Lane lane = walker.lanes[part.index()][i];
      EdgeCursor edges = walker.cursors[part.index()][i];
      Property length = weight == null ? null : lane.relation().property(weight);
      for (edges.seek(node - part.first()); edges.next(); ) {
        int next = lane.to().first() + edges.neighbour();
        double cost =
            costs[node] + (length == null ? 1 : Weights.of(graph.tx, length, edges.edge()));
        if (cost < costs[next]) {
          costs[next] = cost;
          previous[next] = node;
          lanes[next] = i;
          queue.add(next, cost);
        }
      }
    }
  }

  private List<Step> steps(int from, int to) {
    var steps = new ArrayList<Step>();
    for (int node = to; node != from; node = previous[node]) {
      Lane lane = walker.lanes[graph.partOf(previous[node]).index()][lanes[node]];
      steps.add(new Step(previous[node], node, lane, costs[node]));
    }
    return steps.reversed();
  }
}
