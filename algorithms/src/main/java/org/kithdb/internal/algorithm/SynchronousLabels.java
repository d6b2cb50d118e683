package org.kithdb.internal.algorithm;

import static java.util.Objects.requireNonNullElse;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.kithdb.Direction;
import org.kithdb.internal.value.SortOrder;

/**
 * Label propagation as LDBC Graphalytics defines it. All nodes take their neighbours' commonest
 * label at once, the least of those that tie, and a neighbour in both directions votes twice.
 */
public final class SynchronousLabels {
  private SynchronousLabels() {}

  /** For each node, the node whose label it has after some rounds. */
  public static int[] origins(Subgraph graph, int rounds) {
    Csr links = Csr.of(graph, Direction.BOTH, null);
    int[] byLabel = byKey(graph);
    int[] labels = new int[graph.size];
    for (int label = 0; label < byLabel.length; label++) {
      labels[byLabel[label]] = label;
    }
    for (int round = 0; round < rounds; round++) {
      int[] before = labels.clone();
      graph.forEachNode(
          _ -> {
            var votes = new WeightSums(byLabel.length);
            return node -> labels[node] = elect(links, node, before, votes);
          });
      if (Arrays.equals(before, labels)) {
        break;
      }
    }
    Arrays.setAll(labels, node -> graph.has(node) ? byLabel[labels[node]] : node);
    return labels;
  }

  private static int[] byKey(Subgraph graph) {
    record Keyed(int node, Object key) {}
    return IntStream.range(0, graph.size)
        .filter(graph::has)
        .mapToObj(node -> new Keyed(node, requireNonNullElse(graph.selection.key(node), "")))
        .sorted((a, b) -> SortOrder.compare(a.key(), b.key()))
        .mapToInt(Keyed::node)
        .toArray();
  }

  private static int elect(Csr links, int node, int[] labels, WeightSums votes) {
    for (int at = links.starts[node]; at < links.ends[node]; at++) {
      votes.add(labels[links.neighbours[at]], 1);
    }
    int best = votes.count() == 0 ? labels[node] : votes.key(0);
    for (int i = 1; i < votes.count(); i++) {
      int label = votes.key(i);
      if (votes.of(label) > votes.of(best) || (votes.of(label) == votes.of(best) && label < best)) {
        best = label;
      }
    }
    votes.clear();
    return best;
  }
}
