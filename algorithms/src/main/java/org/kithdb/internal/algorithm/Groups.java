package org.kithdb.internal.algorithm;

import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A subgraph's nodes, split into groups that are each named after their first node. */
public final class Groups {
  private final Subgraph graph;
  private final int[] marks;
  private final int[] sizes;
  private final int[] firsts;

  /** Groups the members that have equal marks. A mark is any node's number. */
  public Groups(Subgraph graph, int[] marks) {
    this.graph = graph;
    this.marks = marks;
    sizes = new int[graph.size];
    firsts = new int[graph.size];
    for (int node = 0; node < graph.size; node++) {
      if (graph.members[node] && sizes[marks[node]]++ == 0) {
        firsts[marks[node]] = node;
      }
    }
  }

  /** The nodes group by group, largest first. */
  public IntStream nodes(@Nullable Integer limit) {
    return Ranking.best(graph, node -> ((long) size(node) << 32) - firsts[marks[node]], limit);
  }

  /** The id of the first node in this node's group. */
  public long name(int node) {
    return graph.selection.id(firsts[marks[node]]);
  }

  /** The number of nodes in this node's group. */
  public int size(int node) {
    return sizes[marks[node]];
  }

  /** Makes the row of a node in a group. */
  public interface RowMaker<R> {
    R of(String label, @Nullable Object key, long nodeId, long group, int size);
  }

  /** A row for each of {@link #nodes}. */
  public <R> List<R> rows(@Nullable Integer limit, RowMaker<R> row) {
    Selection nodes = graph.selection;
    return nodes(limit)
        .mapToObj(n -> row.of(nodes.label(n), nodes.key(n), nodes.id(n), name(n), size(n)))
        .toList();
  }
}
