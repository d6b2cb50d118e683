package org.kithdb.internal.algorithm;

import java.util.ArrayList;
import java.util.List;
import org.kithdb.Direction;
import org.kithdb.EdgeCursor;
import org.kithdb.internal.algorithm.Selection.Hop;
import org.kithdb.internal.algorithm.Selection.Part;
import org.kithdb.internal.search.BreadthFirstSearch;
import org.kithdb.traverse.RowSet;

/** Lists the nodes around one, nearest first, and reads no further once it has enough. */
public final class NeighbourhoodSearch extends BreadthFirstSearch {
  private final Selection graph;
  private final NeighbourReader reader;
  private final RowSet[] seen;
  private final int start;
  private final int limit;
  private final List<TreeEdge> steps = new ArrayList<>();

  private NeighbourhoodSearch(Selection graph, int start, Direction direction, int limit) {
    this.graph = graph;
    this.start = start;
    this.limit = limit;
    reader = new NeighbourReader(graph, graph.tx, direction);
    seen = graph.parts.stream().map(p -> RowSet.borrow(graph.tx, p.table())).toArray(RowSet[]::new);
  }

  /** The first step to each node that is within {@code depth} edges of another. */
  public static List<TreeEdge> around(
      Selection graph, int start, Direction direction, int depth, int limit) {
    var search = new NeighbourhoodSearch(graph, start, direction, limit);
    Part part = graph.partOf(start);
    search.seen[part.index()].add(start - part.first());
    while (search.steps.size() < limit) {
      if (!search.advance(depth)) {
        break;
      }
    }
    return search.steps;
  }

  @Override
  public int size() {
    return 1 + steps.size();
  }

  @Override
  protected void expand(int number) {
    if (steps.size() >= limit) {
      return;
    }
    int node = number == 0 ? start : steps.get(number - 1).to();
    Part part = graph.partOf(node);
    for (int i = 0; i < reader.hops[part.index()].length; i++) {
      Hop hop = reader.hops[part.index()][i];
      EdgeCursor edges = reader.cursors[part.index()][i];
      for (edges.seek(node - part.first()); steps.size() < limit && edges.next(); ) {
        if (seen[hop.to().index()].add(edges.neighbour())) {
          steps.add(new TreeEdge(node, hop.to().first() + edges.neighbour(), hop, depth() + 1));
        }
      }
    }
  }
}
