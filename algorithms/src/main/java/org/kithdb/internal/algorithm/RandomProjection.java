package org.kithdb.internal.algorithm;

import java.util.AbstractList;
import java.util.List;
import java.util.Objects;
import java.util.SplittableRandom;
import org.kithdb.error.LimitException;

/**
 * FastRP embeddings. Each node starts with a sparse random vector, and each round replaces that by
 * the sum of its neighbours' vectors at length 1. The embedding is a weighted sum of the rounds.
 */
public final class RandomProjection {
  private static final int MOST_CELLS = Integer.MAX_VALUE - 16;

  /** One cell in this many is positive, and another is negative, as Achlioptas has it. */
  private static final int SPARSITY = 6;

  private final int dimensions;
  private final float[] embeddings;

  public RandomProjection(
      Subgraph graph, Csr edges, int dimensions, List<Double> rounds, long seed) {
    if ((long) graph.size * dimensions > MOST_CELLS) {
      throw new LimitException(
          "Nodes times dimensions may come to 2 billion. Choose fewer dimensions, or fewer nodes with label.");
    }
    this.dimensions = dimensions;
    embeddings = new float[graph.size * dimensions];
    float[] current = new float[embeddings.length];
    float[] next = new float[embeddings.length];
    for (int node = 0; node < graph.size; node++) {
      if (graph.has(node)) {
        // By its id, so that a node keeps its start when others come and go.
        draw(
            new SplittableRandom(31 * seed + graph.selection.id(node)), current, node * dimensions);
      }
    }
    for (double weight : rounds) {
      float[] from = current;
      float[] to = next;
      graph.forEachNode(_ -> node -> propagate(edges, node, from, to, (float) weight));
      current = to;
      next = from;
    }
  }

  /** A view of a node's embedding. */
  public List<Double> of(int node) {
    return new AbstractList<>() {
      @Override
      public Double get(int i) {
        return (double) embeddings[node * dimensions + Objects.checkIndex(i, dimensions)];
      }

      @Override
      public int size() {
        return dimensions;
      }
    };
  }

  private void draw(SplittableRandom random, float[] vectors, int start) {
    for (int i = 0; i < dimensions; i++) {
      int drawn = random.nextInt(SPARSITY);
      vectors[start + i] = drawn == 0 ? 1 : drawn == 1 ? -1 : 0;
    }
  }

  private void propagate(Csr edges, int node, float[] from, float[] to, float weight) {
    int start = node * dimensions;
    double[] sum = new double[dimensions];
    for (int at = edges.starts[node]; at < edges.ends[node]; at++) {
      int other = edges.neighbours[at] * dimensions;
      double share = edges.weight(at);
      for (int i = 0; i < dimensions; i++) {
        sum[i] += share * from[other + i];
      }
    }
    double squares = 0;
    for (double cell : sum) {
      squares += cell * cell;
    }
    double scale = squares == 0 ? 0 : 1 / Math.sqrt(squares);
    for (int i = 0; i < dimensions; i++) {
      to[start + i] = (float) (scale * sum[i]);
      embeddings[start + i] += weight * to[start + i];
    }
  }
}
