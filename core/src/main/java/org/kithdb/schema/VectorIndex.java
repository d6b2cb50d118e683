package org.kithdb.schema;

import java.util.List;
import org.kithdb.error.SchemaException;

/**
 * Declares an index of the vectors in one property, for {@link org.kithdb.ReadTx#searchVectors}. A
 * vector is a {@code float[]} or a list of finite numbers. The index leaves out every other value,
 * every vector of another length, and under {@link Similarity#COSINE} a vector of zeros.
 *
 * @param name what a search and a {@link Drop} know it by
 * @param onEdges whether it is on edges, and not on nodes
 * @param label the nodes' label, or the edges' type
 * @param property the name of the property
 * @param dimensions the length of its vectors, up to 4,096, or {@link #ANY_DIMENSIONS}
 * @param similarity how it scores a pair of vectors
 * @param connections the neighbours of each vector in the HNSW graph, from 1 to 512
 * @param beamWidth the candidates from which those neighbours are chosen, from 1 to 3,200
 */
public record VectorIndex(
    String name,
    boolean onEdges,
    String label,
    String property,
    int dimensions,
    Similarity similarity,
    int connections,
    int beamWidth)
    implements SearchIndex {
  /** Takes vectors of every length. A search finds those that are as long as its own. */
  public static final int ANY_DIMENSIONS = 0;

  /** The length of the longest vector. */
  public static final int MAX_DIMENSIONS = 4096;

  /** The usual {@link #connections}. */
  public static final int DEFAULT_CONNECTIONS = 16;

  /** The usual {@link #beamWidth}. */
  public static final int DEFAULT_BEAM_WIDTH = 100;

  /** A score from 0 to 1, which is 1 for equal vectors. */
  public enum Similarity {
    /** (1 + cosine) / 2. */
    COSINE,
    /** 1 / (1 + squared distance). */
    EUCLIDEAN
  }

  /** Checks the numbers. */
  public VectorIndex {
    if (dimensions != ANY_DIMENSIONS) {
      requireWithin(dimensions, MAX_DIMENSIONS, "dimensions");
    }
    requireWithin(connections, 512, "connections for each vector");
    requireWithin(beamWidth, 3200, "candidates for those connections");
  }

  /** Covers a property of the nodes that bear a label, by cosine. */
  public static VectorIndex nodes(String name, String label, String property, int dimensions) {
    return usual(name, false, label, property, dimensions);
  }

  /** Covers a property of the edges of a type, by cosine. */
  public static VectorIndex edges(String name, String type, String property, int dimensions) {
    return usual(name, true, type, property, dimensions);
  }

  /** Chooses another similarity. */
  public VectorIndex withSimilarity(Similarity similarity) {
    return new VectorIndex(
        name, onEdges, label, property, dimensions, similarity, connections, beamWidth);
  }

  @Override
  public List<String> labels() {
    return List.of(label);
  }

  @Override
  public List<String> properties() {
    return List.of(property);
  }

  private static VectorIndex usual(
      String name, boolean onEdges, String label, String property, int dimensions) {
    return new VectorIndex(
        name,
        onEdges,
        label,
        property,
        dimensions,
        Similarity.COSINE,
        DEFAULT_CONNECTIONS,
        DEFAULT_BEAM_WIDTH);
  }

  private static void requireWithin(int number, int most, String what) {
    if (number < 1 || number > most) {
      throw new SchemaException(
          "A vector index needs from 1 to %d %s, and was given %d.".formatted(most, what, number));
    }
  }
}
