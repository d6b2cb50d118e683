package org.kithdb.internal.algorithm;

import java.util.ArrayList;
import java.util.List;
import org.kithdb.Direction;
import org.kithdb.EdgeCursor;
import org.kithdb.internal.algorithm.Selection.Lane;
import org.kithdb.internal.algorithm.Selection.Part;
import org.kithdb.traverse.RowSet;

/** Lists the nodes around one, nearest first, and reads no further once it has enough. */
public final class BreadthFirst {
  private final Selection graph;
  private final Walker walker;
  private final RowSet[] seen;
  private final int limit;
  private final List<Step> steps = new ArrayList<>();

  private BreadthFirst(Selection graph, Direction direction, int limit) {
    this.graph = graph;
    this.limit = limit;
    walker = new Walker(graph, graph.tx, direction);
    seen = graph.parts.stream().map(p -> RowSet.borrow(graph.tx, p.table())).toArray(RowSet[]::new);
  }

  /** The first step to each node that is within {@code depth} edges of another. */
  public static List<Step> around(
      Selection graph, int start, Direction direction, int depth, int limit) {
    var search = new BreadthFirst(graph, direction, limit);
    Part part = graph.partOf(start);
    search.seen[part.index()].add(start - part.first());
    search.leave(start, 1);
    List<Step> steps = search.steps;
    for (int i = 0; i < steps.size() && steps.size() < limit; i++) {
      Step step = steps.get(i);
      if (step.distance() < depth) {
        search.leave(step.to(), step.distance() + 1);
      }
    }
    return steps;
  }

  private void leave(int node, double distance) {
    Part part = graph.partOf(node);
    for (int i = 0; i < walker.lanes[part.index()].length; i++) {
      Lane lane = walker.lanes[part.index()][i];
      EdgeCursor edges = walker.cursors[part.index()][i];
      for (edges.seek(node - part.first()); steps.size() < limit && edges.next(); ) {
        if (seen[lane.to().index()].add(edges.neighbour())) {
          steps.add(new Step(node, lane.to().first() + edges.neighbour(), lane, distance));
        }
      }
    }
  }
}
