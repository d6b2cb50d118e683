package org.kithdb.internal.algorithm;

import java.util.ArrayList;
import java.util.List;
import org.kithdb.Direction;
import org.kithdb.EdgeCursor;
import org.kithdb.internal.algorithm.Selection.Hop;
import org.kithdb.internal.algorithm.Selection.Part;
import org.kithdb.traverse.RowSet;

/** Lists the nodes around one, nearest first, and reads no further once it has enough. */
public final class NeighbourhoodSearch {
  private final Selection graph;
  private final NeighbourReader reader;
  private final RowSet[] seen;
  private final int limit;
  private final List<TreeEdge> steps = new ArrayList<>();

  private NeighbourhoodSearch(Selection graph, Direction direction, int limit) {
    this.graph = graph;
    this.limit = limit;
    reader = new NeighbourReader(graph, graph.tx, direction);
    seen = graph.parts.stream().map(p -> RowSet.borrow(graph.tx, p.table())).toArray(RowSet[]::new);
  }

  /** The first step to each node that is within {@code depth} edges of another. */
  public static List<TreeEdge> around(
      Selection graph, int start, Direction direction, int depth, int limit) {
    var search = new NeighbourhoodSearch(graph, direction, limit);
    Part part = graph.partOf(start);
    search.seen[part.index()].add(start - part.first());
    search.leave(start, 1);
    List<TreeEdge> steps = search.steps;
    for (int i = 0; i < steps.size() && steps.size() < limit; i++) {
      TreeEdge step = steps.get(i);
      if (step.distance() < depth) {
        search.leave(step.to(), step.distance() + 1);
      }
    }
    return steps;
  }

  private void leave(int node, double distance) {
    Part part = graph.partOf(node);
    for (int i = 0; i < reader.hops[part.index()].length; i++) {
      Hop hop = reader.hops[part.index()][i];
      EdgeCursor edges = reader.cursors[part.index()][i];
      for (edges.seek(node - part.first()); steps.size() < limit && edges.next(); ) {
        if (seen[hop.to().index()].add(edges.neighbour())) {
          steps.add(new TreeEdge(node, hop.to().first() + edges.neighbour(), hop, distance));
        }
      }
    }
  }
}
