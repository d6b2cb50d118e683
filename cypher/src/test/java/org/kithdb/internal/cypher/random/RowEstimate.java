package org.kithdb.internal.cypher.random;

import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.function.IntPredicate;
import org.kithdb.internal.cypher.random.SampleGraph.Edge;
import org.kithdb.internal.cypher.random.SampleGraph.Triple;

/**
 * About how many rows a pattern has before its filters, which lets the generator avoid the few
 * steps through a hub that would make millions.
 *
 * @param shares for each variable, the share of the rows in which it is each node
 */
record RowEstimate(SampleGraph graph, double rows, Map<String, double[]> shares) {
  RowEstimate(SampleGraph graph) {
    this(graph, 1, Map.of());
  }

  RowEstimate scan(String variable, IntPredicate ids) {
    double[] found = new double[SampleGraph.NODES];
    Arrays.setAll(found, id -> ids.test(id) ? 1 : 0);
    return times(sum(found)).with(variable, found);
  }

  RowEstimate times(double factor) {
    return new RowEstimate(graph, rows * factor, shares);
  }

  /** Follows the link up to {@code hops} times. */
  RowEstimate expand(String from, Link link, int hops, String to) {
    double[] starts = new double[SampleGraph.NODES];
    double[] ends = new double[SampleGraph.NODES];
    double[] reached = shares.get(from);
    for (int hop = 0; hop < hops; hop++) {
      double[] next = new double[SampleGraph.NODES];
      for (Triple triple : graph.triples) {
        if (link.accepts(triple.type())) {
          follow(triple, link, reached, next, hop == 0 ? starts : new double[starts.length]);
        }
      }
      Arrays.setAll(ends, id -> ends[id] + next[id]);
      reached = next;
    }
    return times(sum(ends)).with(from, starts).with(to, ends);
  }

  private static void follow(Triple triple, Link link, double[] from, double[] to, double[] left) {
    for (Edge edge : triple.edges()) {
      if (link.out()) {
        to[edge.target()] += from[edge.source()];
        left[edge.source()] += from[edge.source()];
      }
      if (link.in()) {
        to[edge.source()] += from[edge.target()];
        left[edge.target()] += from[edge.target()];
      }
    }
  }

  private RowEstimate with(String variable, double[] weights) {
    double total = Math.max(sum(weights), Double.MIN_NORMAL);
    Arrays.setAll(weights, id -> weights[id] / total);
    var all = new HashMap<>(shares);
    all.put(variable, weights);
    return new RowEstimate(graph, rows, all);
  }

  private static double sum(double[] weights) {
    double sum = 0;
    for (double weight : weights) {
      sum += weight;
    }
    return sum;
  }
}
