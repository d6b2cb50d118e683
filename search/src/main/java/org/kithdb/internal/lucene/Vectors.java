package org.kithdb.internal.lucene;

import java.util.List;
import org.apache.lucene.index.VectorSimilarityFunction;
import org.jspecify.annotations.Nullable;
import org.kithdb.internal.value.Values;
import org.kithdb.schema.VectorIndex;

/** Which values are vectors of an index, and the form in which Lucene compares them. */
final class Vectors {
  private Vectors() {}

  /** Cosines are the dot products of unit vectors, which cost a third as much. */
  static VectorSimilarityFunction function(VectorIndex index) {
    return switch (index.similarity()) {
      case COSINE -> VectorSimilarityFunction.DOT_PRODUCT;
      case EUCLIDEAN -> VectorSimilarityFunction.EUCLIDEAN;
    };
  }

  /** A property's value as the index holds it, or null if it does not. */
  static float @Nullable [] indexed(VectorIndex index, @Nullable Object value) {
    float[] vector = value instanceof float[] floats ? floats : floats(Values.asList(value));
    return vector == null || flaw(index, vector) != null ? null : scaled(index, vector);
  }

  /** Throws if the index could not hold the vector. */
  static float[] target(VectorIndex index, float[] vector) {
    String flaw = flaw(index, vector);
    if (flaw != null) {
      throw refusal(index, flaw);
    }
    return scaled(index, vector);
  }

  static IllegalArgumentException refusal(VectorIndex index, String flaw) {
    return new IllegalArgumentException(
        "The index %s cannot be searched with this vector: %s.".formatted(index.name(), flaw));
  }

  static String wrongLength(int given, int indexed) {
    return "it has %d dimensions, but indexed vectors have %d. Make both with the same model"
        .formatted(given, indexed);
  }

  private static float @Nullable [] floats(@Nullable List<?> list) {
    if (list == null || list.size() > VectorIndex.MAX_DIMENSIONS) {
      return null;
    }
    float[] vector = new float[list.size()];
    for (int i = 0; i < vector.length; i++) {
      if (!(list.get(i) instanceof Number number)) {
        return null;
      }
      vector[i] = number.floatValue();
    }
    return vector;
  }

  private static @Nullable String flaw(VectorIndex index, float[] vector) {
    if (index.dimensions() != VectorIndex.ANY_DIMENSIONS && vector.length != index.dimensions()) {
      return wrongLength(vector.length, index.dimensions());
    }
    if (vector.length == 0 || vector.length > VectorIndex.MAX_DIMENSIONS) {
      return "it has %d dimensions, and needs from 1 to %d"
          .formatted(vector.length, VectorIndex.MAX_DIMENSIONS);
    }
    double norm = norm(vector);
    if (!Double.isFinite(norm)) {
      return "all of its numbers must be finite";
    }
    return norm == 0 && index.similarity() == VectorIndex.Similarity.COSINE
        ? "it is all zeros, and so has no cosine with any other"
        : null;
  }

  private static float[] scaled(VectorIndex index, float[] vector) {
    if (index.similarity() != VectorIndex.Similarity.COSINE) {
      return vector;
    }
    double scale = 1 / norm(vector);
    float[] unit = new float[vector.length];
    for (int i = 0; i < unit.length; i++) {
      unit[i] = (float) (vector[i] * scale);
    }
    return unit;
  }

  private static double norm(float[] vector) {
    double squares = 0;
    for (float member : vector) {
      squares += (double) member * member;
    }
    return Math.sqrt(squares);
  }
}
