package org.kithdb.internal.cypher.function;

import java.util.List;
import java.util.function.ToDoubleBiFunction;
import org.kithdb.internal.cypher.ast.ValueType;
import org.kithdb.internal.cypher.value.Errors;
import org.kithdb.query.QueryException;

/**
 * The similarity of two vectors, from 0 to 1. They are computed in 32-bit floats, as the scores of
 * a vector index are.
 */
final class VectorFunctions {
  private VectorFunctions() {}

  static Builtin cosine() {
    String name = "vector.similarity.cosine";
    return similarity(
        name,
        (a, b) -> {
          scaleToUnit(a, name);
          scaleToUnit(b, name);
          float product = 0;
          for (int i = 0; i < a.length; i++) {
            product += a[i] * b[i];
          }
          return Math.clamp((1 + product) / 2, 0f, 1f);
        });
  }

  static Builtin euclidean() {
    return similarity(
        "vector.similarity.euclidean",
        (a, b) -> {
          float squares = 0;
          for (int i = 0; i < a.length; i++) {
            squares += (a[i] - b[i]) * (a[i] - b[i]);
          }
          return 1 / (1 + squares);
        });
  }

  private static Builtin similarity(String name, ToDoubleBiFunction<float[], float[]> score) {
    return Builtin.of(
        name,
        2,
        List.of(Builtin.A_LIST, Builtin.A_LIST),
        ValueType.FLOAT,
        it -> {
          int first = it.list(0).size();
          int second = it.list(1).size();
          if (first != second || first == 0) {
            throw invalid(
                "%s() needs two vectors with the same number of dimensions, and at least one, but was given %d and %d."
                    .formatted(name, first, second));
          }
          it.frame.budget.require(2L * Float.BYTES * first);
          return score.applyAsDouble(vector(it.list(0), name), vector(it.list(1), name));
        });
  }

  private static float[] vector(List<?> list, String function) {
    var vector = new float[list.size()];
    for (int i = 0; i < vector.length; i++) {
      if (!(list.get(i) instanceof Number number) || !Float.isFinite(number.floatValue())) {
        throw invalid(
            "%s() needs vectors of finite numbers that fit in 32-bit floats, but one holds %s."
                .formatted(function, Errors.describe(list.get(i))));
      }
      vector[i] = number.floatValue();
    }
    return vector;
  }

  private static void scaleToUnit(float[] vector, String function) {
    double squares = 0;
    for (double member : vector) {
      squares += member * member;
    }
    if (squares == 0) {
      throw invalid(function + "() was given a vector of zeros, which has no direction.");
    }
    double length = Math.sqrt(squares);
    for (int i = 0; i < vector.length; i++) {
      vector[i] = (float) (vector[i] / length);
    }
  }

  private static QueryException invalid(String message) {
    return new QueryException(QueryException.Kind.ARGUMENT, "InvalidArgumentValue", message);
  }
}
