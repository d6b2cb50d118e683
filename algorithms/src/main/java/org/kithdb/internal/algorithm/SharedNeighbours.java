package org.kithdb.internal.algorithm;

import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.kithdb.Direction;

/** Each node's most similar others, by how many neighbours they share. */
public final class SharedNeighbours {
  /** Two nodes and their similarity. */
  public record Pair(int node, int other, double score) {}

  /** A similarity, from the sizes of two sets and of their intersection. */
  public interface Measure {
    double of(double shared, int size, int otherSize);
  }

  private static final Comparator<Pair> BEST_FIRST =
      Comparator.comparingDouble(Pair::score)
          .reversed()
          .thenComparingInt(Pair::node)
          .thenComparingInt(Pair::other);

  private final Csr forwards;
  private final Csr backwards;
  private final Measure measure;
  private final int top;

  private SharedNeighbours(Csr forwards, Csr backwards, Measure measure, int top) {
    this.forwards = forwards;
    this.backwards = backwards;
    this.measure = measure;
    this.top = top;
  }

  /** The best {@code top} others of each compared node, and the best {@code limit} of all those. */
  public static List<Pair> best(
      Subgraph graph,
      boolean[] compared,
      Direction direction,
      Measure measure,
      int top,
      int limit) {
    Csr forwards = Csr.simple(graph, direction, null, (node, _) -> compared[node]);
    var search = new SharedNeighbours(forwards, forwards.reversed(), measure, top);
    var kept = new ConcurrentLinkedQueue<PriorityQueue<Pair>>();
    graph.forEachNode(
        _ -> {
          var shared = new WeightSums(graph.size);
          var own = new PriorityQueue<Pair>(BEST_FIRST.reversed());
          kept.add(own);
          return node -> {
            graph.requireLive();
            search.bestOf(node, shared).forEach(pair -> keep(pair, own, limit));
          };
        });
    return kept.stream().flatMap(Collection::stream).sorted(BEST_FIRST).limit(limit).toList();
  }

  private Collection<Pair> bestOf(int node, WeightSums shared) {
    for (int at = forwards.starts[node]; at < forwards.ends[node]; at++) {
      int neighbour = forwards.neighbours[at];
      for (int i = backwards.starts[neighbour]; i < backwards.ends[neighbour]; i++) {
        shared.add(backwards.neighbours[i], 1);
      }
    }
    var best = new PriorityQueue<Pair>(BEST_FIRST.reversed());
    for (int i = 0; i < shared.count(); i++) {
      int other = shared.key(i);
      double score = measure.of(shared.of(other), forwards.degree(node), forwards.degree(other));
      if (other != node && (best.size() < top || score >= best.element().score())) {
        keep(new Pair(node, other, score), best, top);
      }
    }
    shared.clear();
    return best;
  }

  private static void keep(Pair pair, PriorityQueue<Pair> worstFirst, int most) {
    worstFirst.add(pair);
    if (worstFirst.size() > most) {
      worstFirst.remove();
    }
  }
}
