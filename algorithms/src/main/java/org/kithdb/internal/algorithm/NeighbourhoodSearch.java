package org.kithdb.internal.algorithm;

import java.util.ArrayList;
import java.util.List;
import java.util.TreeMap;
import org.agrona.collections.IntHashSet;
import org.kithdb.Direction;
import org.kithdb.internal.search.BreadthFirstSearch;

/** Lists the nodes around one, nearest first, and expands no more once it has enough. */
public final class NeighbourhoodSearch extends BreadthFirstSearch {
  private final Selection graph;
  private final NeighbourReader reader;
  private final IntHashSet seen = new IntHashSet();
  private final int start;
  private final int limit;
  private final List<TreeEdge> steps = new ArrayList<>();

  private NeighbourhoodSearch(Selection graph, int start, Direction direction, int limit) {
    this.graph = graph;
    this.start = start;
    this.limit = limit;
    reader = new NeighbourReader(graph, graph.tx, direction);
    seen.add(start);
  }

  /** The first step to each node that is within {@code depth} edges of another. */
  public static List<TreeEdge> around(
      Selection graph, int start, Direction direction, int depth, int limit) {
    var search = new NeighbourhoodSearch(graph, start, direction, limit);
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

  /** Takes the neighbours by number, so that it does not matter where their edges lie. */
  @Override
  protected void expand(int number) {
    int room = limit - steps.size();
    if (room == 0) {
      return;
    }
    int node = number == 0 ? start : steps.get(number - 1).to();
    var found = new TreeMap<Integer, TreeEdge>();
    reader.visit(
        node,
        (next, edge, way) -> {
          if (!seen.contains(next) && (found.size() < room || next <= found.lastKey())) {
            var step = new TreeEdge(node, next, graph.tx.type(edge), way, depth() + 1);
            found.merge(next, step, TreeEdge::preferred);
            if (found.size() > room) {
              found.pollLastEntry();
            }
          }
        });
    seen.addAll(found.keySet());
    steps.addAll(found.values());
  }
}
