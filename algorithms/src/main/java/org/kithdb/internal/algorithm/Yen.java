package org.kithdb.internal.algorithm;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.TreeSet;
import org.agrona.collections.IntHashSet;

/** The shortest paths that repeat no node, by Yen's algorithm with Lawler's saving. */
public final class Yen {
  /**
   * A path's nodes and their distances. It left the path that it was found from at {@code fork}.
   */
  @SuppressWarnings("ArrayRecordComponent") // Paths are only ever compared by their order.
  public record Route(int[] nodes, double[] distances, int fork) {
    private double length() {
      return distances[distances.length - 1];
    }
  }

  private static final Comparator<Route> SHORTEST_FIRST =
      Comparator.comparingDouble(Route::length)
          .thenComparingInt(route -> route.nodes.length)
          .thenComparing(Route::nodes, Arrays::compare);

  private final ShortestPathTree tree;
  private final int goal;
  private final boolean[] onRoot;
  private final List<Route> found = new ArrayList<>();
  private final TreeSet<Route> candidates = new TreeSet<>(SHORTEST_FIRST);

  private Yen(Subgraph graph, Csr edges, int goal) {
    this.goal = goal;
    tree = new ShortestPathTree(graph, edges);
    onRoot = new boolean[graph.size];
  }

  /** At most {@code count}, shortest first. {@code edges} must be simple. */
  public static List<Route> between(Subgraph graph, Csr edges, int start, int goal, int count) {
    var search = new Yen(graph, edges, goal);
    search.branch(new Route(new int[] {start}, new double[1], 0), 0);
    while (search.found.size() < count && !search.candidates.isEmpty()) {
      Route best = search.candidates.removeFirst();
      search.found.add(best);
      if (search.found.size() < count) {
        search.branchFrom(best, count - search.found.size());
      }
    }
    return search.found;
  }

  private void branchFrom(Route route, int wanted) {
    for (int fork = 0; fork < route.nodes.length - 1; fork++) {
      if (fork >= route.fork) {
        branch(route, fork);
      }
      onRoot[route.nodes[fork]] = true;
      while (candidates.size() > wanted) {
        candidates.removeLast();
      }
    }
    Arrays.stream(route.nodes).forEach(node -> onRoot[node] = false);
  }

  /** Finds the best path that follows a route up to {@code fork}, and then no path found so far. */
  private void branch(Route route, int fork) {
    int from = route.nodes[fork];
    var taken = new IntHashSet();
    for (Route other : found) {
      if (other.nodes.length > fork + 1
          && Arrays.equals(other.nodes, 0, fork + 1, route.nodes, 0, fork + 1)) {
        taken.add(other.nodes[fork + 1]);
      }
    }
    tree.grow(from, goal, (node, next) -> !onRoot[next] && (node != from || !taken.contains(next)));
    if (tree.distances[goal] == Double.POSITIVE_INFINITY) {
      return;
    }
    int length = fork + 1;
    for (int node = goal; node != from; node = tree.parents[node]) {
      length++;
    }
    int[] nodes = Arrays.copyOf(route.nodes, length);
    double[] distances = Arrays.copyOf(route.distances, length);
    for (int at = length - 1, node = goal; at > fork; at--, node = tree.parents[node]) {
      nodes[at] = node;
      distances[at] = route.distances[fork] + tree.distances[node];
    }
    candidates.add(new Route(nodes, distances, fork));
  }
}
