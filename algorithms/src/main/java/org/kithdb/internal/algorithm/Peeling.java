package org.kithdb.internal.algorithm;

import java.util.Arrays;
import org.kithdb.Direction;

/** Core numbers by Batagelj and Zaversnik's algorithm, which removes nodes in order of degree. */
public final class Peeling {
  private Peeling() {}

  public static int[] cores(Subgraph graph) {
    Csr links = Csr.simple(graph, Direction.BOTH, null);
    int[] degrees = new int[graph.size];
    Arrays.setAll(degrees, links::degree);
    // The nodes by degree, where each degree's stretch starts, and each node's place.
    int[] bins = new int[Arrays.stream(degrees).max().orElse(0) + 2];
    for (int degree : degrees) {
      bins[degree + 1]++;
    }
    Arrays.parallelPrefix(bins, Integer::sum);
    int[] order = new int[graph.size];
    int[] places = new int[graph.size];
    int[] free = bins.clone();
    for (int node = 0; node < graph.size; node++) {
      places[node] = free[degrees[node]]++;
      order[places[node]] = node;
    }
    for (int i = 0; i < order.length; i++) {
      int node = order[i];
      graph.requireLive();
      for (int at = links.starts[node]; at < links.ends[node]; at++) {
        int neighbour = links.neighbours[at];
        if (degrees[neighbour] > degrees[node]) {
          int first = bins[degrees[neighbour]--]++;
          int displaced = order[first];
          order[places[neighbour]] = displaced;
          places[displaced] = places[neighbour];
          order[first] = neighbour;
          places[neighbour] = first;
        }
      }
    }
    return degrees;
  }
}
