package org.kithdb.internal.cypher.execute.path;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Queue;
import org.jspecify.annotations.Nullable;
import org.kithdb.internal.cypher.ast.Length;
import org.kithdb.internal.cypher.runtime.Budget;
import org.kithdb.internal.cypher.runtime.LongList;

/**
 * The product of the graph and a route's automaton, as far as a search from one node has explored
 * it. A vertex is a node with a state: a segment, and how often that has been matched. Each walk
 * from the origin to a {@linkplain #target target} is one way to match the route, though it may
 * repeat an edge.
 *
 * <p>Dijkstra's algorithm makes the arcs in the order of their {@link Arc#reach}. So a vertex's
 * first arc gives its distance, its arcs are sorted, and every walk up to the {@link #radius} is
 * there.
 */
final class ProductGraph {
  private static final int VERTEX_BYTES = 200;
  private static final int ARC_BYTES = 64;
  private static final long[] NO_EDGES = {};

  record State(long node, int segment, int times) {}

  static final class Vertex {
    final State state;
    final int distance;

    /** Those that lead here. Only the origin has none. */
    final List<Arc> arcs = new ArrayList<>(1);

    private Vertex(State state, int distance) {
      this.state = state;
      this.distance = distance;
    }
  }

  /** One iteration of a segment, or with no edges, the move to the next segment. */
  static final class Arc {
    final Vertex from;
    final long[] edges;

    private Arc(Vertex from, long[] edges) {
      this.from = from;
      this.edges = edges;
    }

    /** The length of the shortest walk that ends with it. */
    int reach() {
      return from.distance + edges.length;
    }
  }

  /** A vertex whose iterations are still to be listed. */
  private record Unexpanded(Vertex vertex, int reach, int arrival) {}

  private final List<SegmentExpander> segments;
  private final int longest;
  private final Budget budget;

  /**
   * Whether the bound on the whole length implies each segment's, so that states need count only up
   * to the least number of iterations.
   */
  private final boolean isBoundByLength;

  private final Queue<Unexpanded> frontier =
      new PriorityQueue<>(
          Comparator.comparingInt(Unexpanded::reach).thenComparingInt(Unexpanded::arrival));
  private final List<Vertex> targets = new ArrayList<>();
  private final LongList hops = new LongList();
  private Map<State, Vertex> vertices = new HashMap<>();
  private long held;

  /** The segments are in the order of travel. */
  ProductGraph(List<SegmentExpander> segments, int longest, Budget budget) {
    this.segments = segments;
    this.longest = longest;
    this.budget = budget;
    isBoundByLength =
        segments.stream().filter(it -> it.plan.times.min() != it.plan.times.max()).count() == 1;
  }

  void start(long node) {
    var state = new State(node, 0, 0);
    addArc(new Vertex(state, 0), NO_EDGES, state);
  }

  void clear() {
    frontier.clear();
    targets.clear();
    vertices = new HashMap<>();
    budget.release(held);
    held = 0;
  }

  /** The vertices that end the route, nearest first. Null past the last. */
  @Nullable Vertex target(int index) {
    while (index >= targets.size() && !frontier.isEmpty()) {
      expand(frontier.remove().vertex());
    }
    return index < targets.size() ? targets.get(index) : null;
  }

  void exploreTo(long radius) {
    while (!frontier.isEmpty() && frontier.element().reach() <= radius) {
      expand(frontier.remove().vertex());
    }
  }

  /** The length up to which it has every walk. */
  int radius() {
    return isComplete() ? longest : frontier.element().reach() - 1;
  }

  boolean isComplete() {
    return frontier.isEmpty();
  }

  private void expand(Vertex vertex) {
    State state = vertex.state;
    SegmentExpander segment = segments.get(state.segment());
    int width = segment.plan.width;
    int times =
        isCounted(segment.plan.times)
            ? state.times() + 1
            : Math.min(state.times() + 1, segment.plan.times.min());
    hops.size = 0;
    int matches = segment.from(state.node(), hops);
    for (int match = 0, at = 0; match < matches; match++) {
      long[] edges = new long[width];
      long end = state.node();
      for (int hop = 0; hop < width; hop++) {
        edges[hop] = hops.items[at++];
        end = hops.items[at++];
      }
      addArc(vertex, edges, new State(end, state.segment(), times));
    }
  }

  private boolean isCounted(Length times) {
    return times.max() != Length.UNBOUNDED && !(isBoundByLength && times.min() < times.max());
  }

  private void addArc(Vertex from, long[] edges, State state) {
    budget.tick();
    hold(ARC_BYTES + (long) Long.BYTES * edges.length);
    var arc = new Arc(from, edges);
    Vertex to = vertices.computeIfAbsent(state, _ -> new Vertex(state, arc.reach()));
    to.arcs.add(arc);
    if (to.arcs.size() == 1) {
      discover(to);
    }
  }

  private void discover(Vertex vertex) {
    hold(VERTEX_BYTES);
    State state = vertex.state;
    if (state.segment() == segments.size()) {
      targets.add(vertex);
      return;
    }
    SegmentExpander.Plan segment = segments.get(state.segment()).plan;
    if (state.times() < segment.times.max() && vertex.distance <= longest - segment.width) {
      frontier.add(new Unexpanded(vertex, vertex.distance + segment.width, vertices.size()));
    }
    if (state.times() >= segment.times.min()) {
      addArc(vertex, NO_EDGES, new State(state.node(), state.segment() + 1, 0));
    }
  }

  private void hold(long bytes) {
    budget.hold(bytes);
    held += bytes;
  }
}
